import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Migration } from "./files.ts";
import { apply, beginMigrating, readHistory } from "./history.ts";
import { missingIndexes, tryBuildingIndexes, withoutIndexesOn } from "./indexes.ts";
import { isContention, TableLocks } from "./table-locks.ts";

export interface MigrateOptions {
  /** No other process can be using the database, so there is nobody to make way for. */
  embedded?: boolean;
  /** Hears why it takes long. */
  onProgress?(this: void, message: string): void;
}

type Step = "done" | "applied" | { needsIndexes: Migration };

const PAUSE_MS = { first: 100, longest: 10_000, forAnotherProcess: 500 };

/**
 * Applies those not yet applied, each in its own transaction, and beside the previous release's processes. Any number
 * of processes may do so at once.
 */
export async function migrate(pool: pg.Pool, migrations: Migration[], options: MigrateOptions = {}): Promise<void> {
  const locks = options.embedded ? undefined : new TableLocks();
  let said: string | undefined;
  function say(message: string): void {
    if (message !== said) options.onProgress?.(message);
    said = message;
  }

  for (let refusals = 0; ; ) {
    try {
      const step = await inTransaction(pool, (client) => takeStep(client, migrations, locks));
      if (step === "done") return;
      if (step === "applied") refusals = 0;
      else if (!(await tryBuildingIndexes(pool, step.needsIndexes, say))) {
        say(`Waiting for another process to build the indexes of ${step.needsIndexes.name}.`);
        await sleep(PAUSE_MS.forAnotherProcess);
      }
    } catch (error) {
      if (!isContention(error)) throw error;
      const table = locks?.lastContended ? `the table "${locks.lastContended}"` : "a table";
      say(`A migration waits for ${table}, which a long transaction such as a backup may hold. It will keep trying.`);
      await sleep(Math.min(PAUSE_MS.first * 1.5 ** refusals++, PAUSE_MS.longest));
    }
  }
}

async function inTransaction(pool: pg.Pool, work: (client: pg.ClientBase) => Promise<Step>): Promise<Step> {
  const client = await pool.connect();
  try {
    await beginMigrating(client);
    const step = await work(client);
    await client.query("COMMIT");
    return step;
  } finally {
    // Closing the connection rolls back a migration that failed.
    client.release(true);
  }
}

async function takeStep(client: pg.ClientBase, migrations: Migration[], locks: TableLocks | undefined): Promise<Step> {
  const { applied, newer } = await readHistory(client, migrations);
  if (newer) return "done";
  // No migration follows one whose indexes are missing, so only the last can lack any.
  const last = applied.at(-1);
  if (locks && last && (await missingIndexes(client, last)).length > 0) return { needsIndexes: last };
  const next = migrations.find((migration) => !applied.includes(migration));
  if (!next) return "done";
  await apply(client, next, locks ? await prepareBesideOthers(client, next, locks) : next.sql);
  return "applied";
}

/** Gives what of the migration is to run in this transaction. */
async function prepareBesideOthers(client: pg.ClientBase, migration: Migration, locks: TableLocks): Promise<string> {
  const filled = [];
  for (const table of await locks.take(client, migration)) {
    if ((await client.query(`SELECT FROM ${pg.escapeIdentifier(table)} LIMIT 1`)).rowCount) filled.push(table);
  }
  await refuseOlderProcesses(client, migration);
  return withoutIndexesOn(filled, migration);
}

/** One that registers after this reads the history next, and so waits for the commit. See engine/src/upgrades/. */
async function refuseOlderProcesses(client: pg.ClientBase, { name, needs = name }: Migration): Promise<void> {
  if (!(await client.query(`SELECT WHERE to_regclass('"Process"') IS NOT NULL`)).rowCount) return;
  const { rows } = await client.query<{ name: string }>(
    `SELECT name FROM "Process" WHERE "heldUntil" > now() AND migration < $1 COLLATE "C" ORDER BY name`,
    [needs],
  );
  if (rows.length === 0) return;
  const older = rows.map((row) => row.name).join(", ");
  throw new Error(`Database migration ${name} would break processes of an older Zonda. Stop them first: ${older}.`);
}
