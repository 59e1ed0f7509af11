import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { migrationsFolder } from "./package-files.ts";

export interface Migration {
  name: string;
  sql: string;
}

interface AppliedMigration {
  name: string;
  checksum: string;
}

export async function readMigrations(folder: string = migrationsFolder): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.toSorted().map(async (name) => {
      const sql = await readFile(join(folder, name, "migration.sql"), "utf8");
      // A checkout on Windows must give the same checksum.
      return { name, sql: sql.replaceAll("\r\n", "\n") };
    }),
  );
}

/** Applies those not yet applied, each in its own transaction. Any number of processes may do so at once. */
export async function migrate(pool: pg.Pool, migrations: Migration[]): Promise<void> {
  const client = await pool.connect();
  try {
    while (await applyNext(client, migrations));
  } finally {
    // Closing the connection rolls back a migration that failed, and drops any setting that one made.
    client.release(true);
  }
}

async function applyNext(client: pg.PoolClient, migrations: Migration[]): Promise<boolean> {
  await beginMigrating(client);
  const applied = await appliedMigrations(client, migrations);
  const next = migrations.find((migration) => !applied.includes(migration));
  if (next) await apply(client, next);
  await client.query("COMMIT");
  return next !== undefined;
}

/** Opens a transaction, during which no other process migrates. */
export async function beginMigrating(client: pg.ClientBase): Promise<void> {
  await client.query(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT pg_advisory_xact_lock(hashtext('zonda migrations'));
    CREATE TABLE IF NOT EXISTS _zonda_migrations (
      name text PRIMARY KEY,
      checksum text NOT NULL,
      applied_at timestamptz NOT NULL DEFAULT now()
    )`);
}

/** Refuses a database that has had any other. */
export async function appliedMigrations(client: pg.ClientBase, migrations: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<AppliedMigration>("SELECT name, checksum FROM _zonda_migrations");
  for (const row of rows) checkKnown(row, migrations);
  return migrations.filter(({ name }) => rows.some((row) => row.name === name));
}

export async function apply(client: pg.ClientBase, migration: Migration): Promise<void> {
  const { name, sql } = migration;
  await client.query(sql).catch((cause: Error) => {
    throw new Error(`Database migration ${name} failed, and changed nothing: ${cause.message}`, { cause });
  });
  await client.query("INSERT INTO _zonda_migrations (name, checksum) VALUES ($1, $2)", [name, checksum(migration)]);
}

function checkKnown(applied: AppliedMigration, migrations: Migration[]): void {
  const known = migrations.find(({ name }) => name === applied.name);
  if (!known) {
    throw new Error(`A newer Zonda has migrated this database (to ${applied.name}). Upgrade Zonda to use it.`);
  }
  if (checksum(known) !== applied.checksum) {
    throw new Error(
      `Another build of Zonda made this database: its migration ${applied.name} differs from this one's.`,
    );
  }
}

export function checksum({ sql }: Migration): string {
  return createHash("sha256").update(sql).digest("hex");
}
