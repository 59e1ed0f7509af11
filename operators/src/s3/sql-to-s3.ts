import { defineOperator, type KeptText, type Lazy, type Operator, type Text } from "@zonda/sdk";
import type { SqlBatch, SqlDriver } from "../sql/driver.ts";
import { readRows, sqlArguments } from "../sql/rows.ts";
import { withBucket } from "./bucket.ts";
import { FORMATS } from "./formats.ts";
import { COLOR, type S3Object } from "./location.ts";
import { upload } from "./upload.ts";

/** What `sqlToS3` reads and writes. */
export interface SqlToS3Options {
  /** The id of the connection to read from. Nothing is committed there. */
  from: Lazy<string>;
  /** The rows of its last statement are written. Holes are bound, never pasted. */
  query: string | Text;
  /** The object to make or replace. */
  to: Lazy<S3Object>;
  /** CSV with a header, the same with no text that a spreadsheet would take for a formula, or JSON Lines. */
  format: "csv" | "spreadsheet" | "jsonl";
  /** For other databases than PostgreSQL, MySQL, MariaDB and SQLite. */
  drivers?: readonly SqlDriver[];
}

/** Streams a query's rows into an object, which appears whole or not at all. The output is its key and their number. */
export function sqlToS3({ drivers, ...options }: SqlToS3Options): Operator<{ key: string; rows: number }> {
  if (!Object.hasOwn(FORMATS, options.format))
    throw new Error('sqlToS3(): format must be "csv", "spreadsheet" or "jsonl".');
  const format = FORMATS[options.format];
  const operator = defineOperator({
    kind: "sqlToS3",
    color: COLOR,
    ...sqlArguments(["query"], drivers),
    async run({ from, query, to }: { from: string; query: KeptText; to: S3Object }, ctx) {
      let count = 0;
      async function* lines(batches: AsyncIterable<SqlBatch>): AsyncIterable<string> {
        let names: string[] | undefined;
        for await (const { columns, rows } of batches) {
          let text = "";
          if (!names) {
            names = columns.map(({ name }) => name);
            text = format.header(names);
          }
          for (const row of rows) text += format.line(row, names);
          yield text;
          count += rows.length;
          ctx.progress(count, count);
        }
      }
      await withBucket(ctx, to, (bucket) =>
        readRows(ctx, { connection: from, query, drivers }, (batches) =>
          upload(bucket, to.key, lines(batches), format.contentType),
        ),
      );
      return { key: to.key, rows: count };
    },
  });
  return operator(options);
}
