import type { SqlBatch, SqlColumn, SqlValue } from "../driver.ts";
import { BATCH } from "../row-stream.ts";

/** Gathers rows into batches of one size, whatever the size of the server's pages. There is always at least one. */
export async function* batchesOf(
  columns: readonly SqlColumn[],
  source: AsyncIterable<SqlValue[]>,
): AsyncIterable<SqlBatch> {
  let rows: SqlValue[][] = [];
  let bytes = 0;
  for await (const row of source) {
    if (rows.length >= BATCH.rows || bytes >= BATCH.bytes) {
      yield { columns, rows };
      [rows, bytes] = [[], 0];
    }
    rows.push(row);
    // Bytes travel as hex.
    for (const value of row)
      bytes += typeof value === "string" ? value.length : value instanceof Uint8Array ? value.length * 2 : 8;
  }
  yield { columns, rows };
}
