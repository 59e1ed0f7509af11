import { isDeepStrictEqual } from "node:util";
import type pg from "pg";
import { appliedMigrations, apply, beginMigrating, checksum, type Migration } from "../migrations.ts";
import { quoted, readCatalogue, type Table, TRANSFER_SETTINGS } from "./catalogue.ts";
import { type Archive, CHUNK, type RowCounts } from "./format.ts";

/**
 * In one transaction: builds the tables as they were when the archive was made, fills them, and migrates on.
 * `settle` then sees today's tables, before anyone else does.
 */
export async function importArchive<Settled>(
  pool: pg.Pool,
  migrations: Migration[],
  archive: Archive,
  settle: (client: pg.ClientBase) => Promise<Settled>,
): Promise<{ rows: RowCounts; settled: Settled }> {
  const earlier = migrationsUpTo(archive, migrations);
  const client = await pool.connect();
  try {
    await beginMigrating(client);
    await client.query(TRANSFER_SETTINGS);
    await dropEmptyTables(client, await appliedMigrations(client, migrations));
    for (const migration of earlier) await apply(client, migration);
    const { tables } = await readCatalogue(client, earlier);
    const rows = await withoutForeignKeys(client, tables, () => load(client, tables, archive));
    for (const migration of migrations.slice(earlier.length)) await apply(client, migration);
    const settled = await settle(client);
    await client.query(`ANALYZE ${names((await readCatalogue(client, migrations)).tables)}; COMMIT`);
    return { rows, settled };
  } finally {
    // Closing the connection rolls back whatever was not committed.
    client.release(true);
  }
}

function migrationsUpTo({ header: { migration } }: Archive, migrations: Migration[]): Migration[] {
  const index = migrations.findIndex(({ name }) => name === migration.name);
  const known = migrations[index];
  if (!known) throw new Error(`A newer Zonda made this export (at ${migration.name}). Upgrade Zonda to import it.`);
  if (checksum(known) === migration.checksum) return migrations.slice(0, index + 1);
  throw new Error(`Another build of Zonda made this export: its migration ${migration.name} differs from this one's.`);
}

/** A new database may already be migrated past the archive, as an embedded one always is. */
async function dropEmptyTables(client: pg.ClientBase, applied: Migration[]): Promise<void> {
  if (applied.length === 0) return;
  const { tables, enums } = await readCatalogue(client, applied);
  // First without the lock, which would stall an installation that is in use.
  await refuseRows(client, tables);
  await client.query(`LOCK ${names(tables)}`);
  await refuseRows(client, tables);
  await client.query(`DROP TABLE ${names(tables)}; DELETE FROM _zonda_migrations`);
  for (const name of enums) await client.query(`DROP TYPE ${quoted(name)}`);
}

async function refuseRows(client: pg.ClientBase, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    if (!(await client.query(`SELECT FROM ${quoted(name)} LIMIT 1`)).rowCount) continue;
    const advice = "Import into a new one, before any server or `zonda dev` has started on it.";
    throw new Error(`The database is not empty: it has rows in "${name}". Nothing was imported. ${advice}`);
  }
}

/** Tables can then be filled in any order, and each key is checked once. */
async function withoutForeignKeys<T>(client: pg.ClientBase, tables: Table[], fill: () => Promise<T>): Promise<T> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])`,
    [tables.map(({ name }) => quoted(name))],
  );
  for (const { drop } of keys) await client.query(drop);
  const result = await fill();
  for (const { add } of keys) await client.query(add);
  return result;
}

async function load(client: pg.ClientBase, tables: Table[], archive: Archive): Promise<RowCounts> {
  const counts: RowCounts = Object.fromEntries(tables.map(({ name }) => [name, 0]));
  let target: Table | undefined;
  let [lines, size]: [string[], number] = [[], 0];

  for await (const entry of archive.entries()) {
    const isRow = typeof entry === "string";
    if (isRow) {
      lines.push(entry);
      size += entry.length;
      if (size < CHUNK.bytes && lines.length < CHUNK.rows) continue;
    }
    if (target && lines.length > 0)
      counts[target.name] = (counts[target.name] ?? 0) + (await insert(client, target, lines));
    [lines, size] = [[], 0];
    if (isRow) continue;
    if ("table" in entry) target = tableFor(entry.table, entry.columns, tables);
    else if (isDeepStrictEqual(entry.end, counts)) return counts;
  }
  throw new Error("The export does not hold the rows that it lists. Nothing was imported.");
}

/** With its columns in the archive's order. No name or type in a statement comes from the file. */
function tableFor(name: string, columnNames: string[], tables: Table[]): Table {
  const all = tables.find((table) => table.name === name)?.columns ?? [];
  const columns = columnNames.flatMap((wanted) => all.find((column) => column.name === wanted) ?? []);
  if (columns.length === columnNames.length && columns.length === all.length) return { name, columns };
  throw new Error(`The export's table "${name}" is not as its migration made it. Nothing was imported.`);
}

async function insert(client: pg.ClientBase, { name, columns }: Table, lines: string[]): Promise<number> {
  const values = columns.map(({ type }, index) => `(line ->> ${index})::${type}`);
  const statement = `
    INSERT INTO ${quoted(name)} (${names(columns)}) SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) AS line`;
  const { rowCount } = await client.query(statement, [`[${lines.join()}]`]).catch((cause: Error) => {
    throw new Error(`The rows of "${name}" did not load, and nothing was imported: ${cause.message}`, { cause });
  });
  return rowCount ?? 0;
}

function names(named: readonly { name: string }[]): string {
  return named.map(({ name }) => quoted(name)).join();
}
