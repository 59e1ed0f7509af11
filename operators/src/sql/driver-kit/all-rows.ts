import type { SqlBatch, SqlValue } from "zonda";

/** All the rows of a small result, such as a catalog's. */
export async function allRows(batches: AsyncIterable<SqlBatch>): Promise<(readonly SqlValue[])[]> {
  const all: (readonly SqlValue[])[] = [];
  for await (const { rows } of batches) all.push(...rows);
  return all;
}
