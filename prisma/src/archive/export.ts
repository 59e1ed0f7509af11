import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type pg from "pg";
import { appliedMigrations, checksum, type Migration } from "../migrations.ts";
import { quoted, readCatalogue, type Table, TRANSFER_SETTINGS } from "./catalogue.ts";
import { ARCHIVE_FORMAT, type Header, type Marker, CHUNK, type RowCounts } from "./format.ts";

export interface Exported {
  rows: RowCounts;
  /** Tables that are not Zonda's, and were left out. */
  foreign: string[];
}

/** Gives a row's line with whatever of it is kept outside the database, or nothing if the line is whole. */
export type Completion = (table: string, columns: string[], line: string) => Promise<string> | undefined;

/** Writes every table as of one instant, and changes nothing. The file appears whole or not at all. */
export async function exportArchive(
  pool: pg.Pool,
  migrations: Migration[],
  path: string,
  complete?: Completion,
): Promise<Exported> {
  const client = await pool.connect();
  const aside = `${path}.${randomUUID()}`;
  try {
    const { rowCount } = await client.query("SELECT WHERE to_regclass('_zonda_migrations') IS NOT NULL");
    if (!rowCount) throw new Error("Zonda has never used this database, so there is nothing to export.");
    // The lock holds off migrations, which a snapshot does not hide, and deletions from the output store.
    await client.query(
      `BEGIN ISOLATION LEVEL REPEATABLE READ; ${TRANSFER_SETTINGS}; LOCK _zonda_migrations IN SHARE MODE`,
    );
    const applied = await appliedMigrations(client, migrations);
    const last = applied.at(-1);
    if (!last) throw new Error("This database has no migration, so there is nothing to export.");
    const { tables, foreign } = await readCatalogue(client, applied);
    const migration = { name: last.name, checksum: checksum(last) };
    const header = { zondaExport: ARCHIVE_FORMAT, madeAt: new Date().toISOString(), migration };
    const rows: RowCounts = {};
    const file = createWriteStream(aside, { mode: 0o600, flags: "wx", flush: true });
    await pipeline(archiveText(client, header, tables, rows, complete), createGzip({ level: 3 }), file);
    await rename(aside, path);
    return { rows, foreign };
  } finally {
    client.release(true);
    await rm(aside, { force: true });
  }
}

async function* archiveText(
  client: pg.ClientBase,
  header: Header,
  tables: Table[],
  counts: RowCounts,
  complete?: Completion,
): AsyncGenerator<string> {
  const line = (entry: Header | Marker): string => `${JSON.stringify(entry)}\n`;
  yield line(header);
  for (const table of tables) {
    const columns = table.columns.map(({ name }) => name);
    yield line({ table: table.name, columns });
    const values = columns.map((name) => `${quoted(name)}::text`).join();
    let count = 0;
    for await (const places of chunksOf(client, table)) {
      const { rows } = await client.query<{ line: string }>(
        `SELECT to_json(ARRAY[${values}])::text AS line FROM ${quoted(table.name)} WHERE ctid = ANY($1::tid[])`,
        [places],
      );
      count += rows.length;
      let whole = "";
      for (const row of rows) {
        const completed = complete?.(table.name, columns, row.line);
        if (completed) yield `${await completed}\n`;
        else whole += `${row.line}\n`;
      }
      yield whole;
    }
    counts[table.name] = count;
  }
  yield line({ end: counts });
}

/** Rows are weighed before they are fetched, since one may have 50 bytes and the next 32 MiB. */
async function* chunksOf(client: pg.ClientBase, { name, columns }: Table): AsyncGenerator<string[]> {
  const sizes = columns.map((column) =>
    column.hasFixedSize ? "20" : `coalesce(octet_length(${quoted(column.name)}::text), 0)`,
  );
  await client.query(
    `DECLARE weighed NO SCROLL CURSOR FOR SELECT ctid AS place, ${sizes.join(" + ")} AS size FROM ${quoted(name)}`,
  );
  for (;;) {
    const { rows } = await client.query<{ place: string; size: number }>(`FETCH ${CHUNK.rows} FROM weighed`);
    if (rows.length === 0) break;
    let [places, bytes]: [string[], number] = [[], 0];
    for (const { place, size } of rows) {
      places.push(place);
      bytes += size;
      if (bytes < CHUNK.bytes) continue;
      yield places;
      [places, bytes] = [[], 0];
    }
    if (places.length > 0) yield places;
  }
  await client.query("CLOSE weighed");
}
