// An index on a table that has rows is built after its migration's commit, while others go on writing.
import pg from "pg";
import { OUTSIDE_TRANSACTION } from "../session-settings.ts";
import type { Migration } from "./files.ts";

export interface Index {
  name: string;
  table: string;
  statement: string;
}

/** As Prisma writes it. `npm run db:check` finds any other form, which would be built under the migration's locks. */
const CREATE_INDEX = /^CREATE (?:UNIQUE )?INDEX "(\w+)" ON "(\w+)".*;$/gm;

const BEFORE_TABLE_OR_ENUM = /( ON |::)(?=")/g;

export function indexesOf({ sql }: Migration): Index[] {
  return [...sql.matchAll(CREATE_INDEX)].map(([statement, name = "", table = ""]) => ({ name, table, statement }));
}

/** The migration's SQL, less its indexes on these tables. */
export function withoutIndexesOn(tables: readonly string[], { sql }: Migration): string {
  return sql.replace(CREATE_INDEX, (statement, _, table: string) => (tables.includes(table) ? "" : statement));
}

/** The catalogue alone says what is left to do, so a build that was cut short needs no record. */
export async function missingIndexes(client: pg.ClientBase, migration: Migration): Promise<Index[]> {
  const indexes = indexesOf(migration);
  const { rows } = await client.query<{ name: string }>(
    `SELECT name FROM unnest($1::text[]) AS name
    WHERE NOT EXISTS (SELECT FROM pg_index WHERE indexrelid = to_regclass(quote_ident(name)) AND indisvalid)`,
    [indexes.map(({ name }) => name)],
  );
  return indexes.filter((index) => rows.some(({ name }) => name === index.name));
}

/** Says whether it did, which it does not while another process is building them. */
export async function tryBuildingIndexes(
  pool: pg.Pool,
  migration: Migration,
  onProgress: (message: string) => void,
): Promise<boolean> {
  // A build can't be in a transaction, so another connection holds its lock. Nobody waits for that lock inside a
  // statement, since the build would wait for that statement in turn.
  const holder = await pool.connect();
  try {
    await holder.query("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0");
    const { rows } = await holder.query<{ schema: string }>(`
      SELECT quote_ident(current_schema()) AS schema
      WHERE pg_try_advisory_xact_lock(hashtext('zonda indexes ' || current_schema()))`);
    const schema = rows[0]?.schema;
    if (!schema) return false;
    const missing = await missingIndexes(holder, migration);
    // Ends the last statement's portal, whose snapshot the build would wait for.
    await holder.query("SELECT");
    for (const { name, statement } of missing) {
      onProgress(`Building the index ${name}, which does not hold up the processes that are running.`);
      // One that was cut short is there, and invalid.
      await pool.query(
        `${OUTSIDE_TRANSACTION} DROP INDEX CONCURRENTLY IF EXISTS ${schema}.${pg.escapeIdentifier(name)}`,
      );
      const build = statement.replace("INDEX", "INDEX CONCURRENTLY").replace(BEFORE_TABLE_OR_ENUM, `$&${schema}.`);
      await pool.query(`${OUTSIDE_TRANSACTION} ${build}`).catch((cause: Error) => {
        const problem = `Database migration ${migration.name} could not build the index ${name}`;
        throw new Error(`${problem}, and the next start will try again: ${cause.message}`, { cause });
      });
    }
    return true;
  } finally {
    holder.release(true);
  }
}
