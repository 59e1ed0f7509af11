// An operator of your own, made from the public API: it streams a CSV object into a table, in one transaction.
import { pipeline } from "node:stream";
import { parse } from "csv-parse";
import { defineOperator, type KeptText, type SqlBatch, type SqlColumn, sqlArguments, writeRows } from "zonda";
import { readS3Object, type S3Object } from "zonda/s3";

const BATCH_ROWS = 1_000;

export const loadCsv = defineOperator({
  kind: "loadCsv",
  ...sqlArguments(["before"]),
  run: ({ from, to, table, before }: { from: S3Object; to: string; table: string; before: KeptText }, ctx) =>
    readS3Object(ctx, from, (chunks) => writeRows(ctx, { connection: to, table, before }, batchesOf(chunks))),
});

async function* batchesOf(chunks: AsyncIterable<Buffer>): AsyncIterable<SqlBatch> {
  // Only an empty field with no quotes is NULL.
  const parser = parse({ bom: true, cast: (field, { quoting }) => (field === "" && !quoting ? null : field) });
  // An error of either stream is thrown by the loop below.
  const records: AsyncIterable<(string | null)[]> = pipeline(chunks, parser, () => {});
  let columns: SqlColumn[] | undefined;
  const rows: (string | null)[][] = [];
  for await (const record of records) {
    if (!columns) columns = record.map((name) => ({ name: name ?? "" }));
    else if (rows.push(record) === BATCH_ROWS) yield { columns, rows: rows.splice(0) };
  }
  if (!columns) throw new Error("The object is empty, with not even a header.");
  yield { columns, rows };
}
