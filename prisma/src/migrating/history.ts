// The table of the migrations that a database has had.
import type pg from "pg";
import { checksum, type Migration } from "./files.ts";

interface AppliedMigration {
  name: string;
  checksum: string;
  needs: string | null;
}

export interface History {
  applied: Migration[];
  /** The last of those that a newer build has applied, and that this one can ignore. */
  newer?: string;
}

type Queryable = pg.ClientBase | pg.Pool;

/** A newer build, or another one, has migrated it. */
export class UnusableDatabaseError extends Error {}

/** Opens a transaction, during which no other process migrates. */
export async function beginMigrating(client: pg.ClientBase): Promise<void> {
  await client.query(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT pg_advisory_xact_lock(hashtext(concat('zonda migrations', nullif(current_schema(), 'public'))));
    CREATE TABLE IF NOT EXISTS _zonda_migrations (
      name text PRIMARY KEY,
      checksum text NOT NULL,
      applied_at timestamptz NOT NULL DEFAULT now()
    )`);
}

/** Refuses a database that a build with these migrations can't use. */
export async function readHistory(client: Queryable, migrations: Migration[]): Promise<History> {
  // `needs` comes with the first migration that records it.
  const { rows } = await client.query<AppliedMigration>(
    "SELECT name, checksum, to_jsonb(applied) ->> 'needs' AS needs FROM _zonda_migrations AS applied ORDER BY name",
  );
  const known = new Map(migrations.map((migration) => [migration.name, migration]));
  const applied = migrations.filter(({ name }) => rows.some((row) => row.name === name));
  let newer: string | undefined;
  for (const row of rows) {
    const own = known.get(row.name);
    if (own && checksum(own) === row.checksum) continue;
    if (own) throw ofAnotherBuild(`its migration ${row.name} differs from this one's`);
    if (!known.has(row.needs ?? row.name)) throw tooNew(row.name, "use");
    if (applied.length < migrations.length) throw ofAnotherBuild(`this one lacks its migration ${row.name}`);
    newer = row.name;
  }
  return { applied, newer };
}

/** For an export or an import, which must know every table. So it refuses a database that has had any other. */
export async function appliedMigrations(client: Queryable, migrations: Migration[]): Promise<Migration[]> {
  const { applied, newer } = await readHistory(client, migrations);
  if (newer) throw tooNew(newer, "export from it or import into");
  return applied;
}

/** Runs `sql` for the migration, and records it. */
export async function apply(client: pg.ClientBase, migration: Migration, sql: string = migration.sql): Promise<void> {
  const { name, needs = name } = migration;
  await client.query("ALTER TABLE _zonda_migrations ADD COLUMN IF NOT EXISTS needs text");
  await client.query(sql).catch((cause: Error) => {
    throw new Error(`Database migration ${name} failed, and changed nothing: ${cause.message}`, { cause });
  });
  const record = "INSERT INTO _zonda_migrations (name, checksum, needs) VALUES ($1, $2, $3)";
  await client.query(record, [name, checksum(migration), needs]);
}

function tooNew(name: string, purpose: string): Error {
  return new UnusableDatabaseError(
    `A newer Zonda has migrated this database (to ${name}). Upgrade Zonda to ${purpose} it.`,
  );
}

function ofAnotherBuild(difference: string): Error {
  return new UnusableDatabaseError(`Another build of Zonda made this database: ${difference}.`);
}
