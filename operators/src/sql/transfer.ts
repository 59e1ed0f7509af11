import type { Context, KeptText, Lazy, Operator, Text } from "@zonda/sdk";
import { makeOperator, read, required } from "@zonda/sdk/operator-kit";
import type { SqlBatch, SqlDriver } from "./driver.ts";
import { driverList, script } from "./options.ts";
import { readRows, sqlArguments, writeRows } from "./rows.ts";

/** Which rows `transfer` copies, and where to. */
export interface TransferOptions {
  /** The id of the connection to read from. Nothing is committed there. */
  from: Lazy<string>;
  /** The rows of its last statement are moved, each column into the table's column of that name. */
  query: string | Text;
  /** The id of the connection to write to. */
  to: Lazy<string>;
  /** As for `ident`: dots separate its parts. */
  table: Lazy<string>;
  /** Statements to run first in the target's transaction. Delete there what an earlier run of this task wrote. */
  before?: string | Text;
  /** The total that progress is shown against. */
  expectedRows?: Lazy<number>;
  /** For other databases than PostgreSQL, MySQL, MariaDB and SQLite. */
  drivers?: readonly SqlDriver[];
}

interface Transfer {
  from: string;
  query: KeptText;
  to: string;
  table: string;
  before?: KeptText;
  expectedRows?: number;
}

const readOptions = read.options({
  from: read.lazy(read.string),
  query: script,
  to: read.lazy(read.string),
  table: read.lazy(read.string),
  before: script,
  expectedRows: read.lazy(read.integer(0, Number.MAX_SAFE_INTEGER)),
  drivers: driverList,
});

/**
 * Streams a query's rows into a table of another connection, in one transaction there. The output is their number.
 *
 * @example
 * transfer({
 *   from: "shop", query: text`select * from orders where day = ${d.run.ds}`,
 *   to: "warehouse", table: "orders", before: text`delete from orders where day = ${d.run.ds}`,
 * });
 */
export function transfer(given: TransferOptions): Operator<number> {
  return makeOperator(transfer, "transfer", () => {
    const options = readOptions(given, "options");
    for (const name of ["from", "query", "to", "table"] as const) required(options[name], name);
    const { drivers, ...args } = given;
    return {
      args,
      color: "#00897b",
      ...sqlArguments(["query", "before"], drivers),
      async run(transfer: Transfer, ctx) {
        const [from, to] = [await ctx.connection(transfer.from), await ctx.connection(transfer.to)];
        // The reader and the writer could wait for each other's locks, where no server would see the deadlock.
        if (from.uri === to.uri) ctx.fail("from and to are one database. Use sql() with INSERT … SELECT.");
        const { query, table, before, expectedRows } = transfer;
        return readRows(ctx, { connection: transfer.from, query, drivers }, (batches) =>
          writeRows(ctx, { connection: transfer.to, table, before, drivers }, withProgress(batches, ctx, expectedRows)),
        );
      },
    };
  });
}

/** A batch counts when the next is asked for, which is after it has been written. */
async function* withProgress(batches: AsyncIterable<SqlBatch>, ctx: Context, expected = 0): AsyncIterable<SqlBatch> {
  let count = 0;
  for await (const batch of batches) {
    yield batch;
    count += batch.rows.length;
    ctx.progress(count, Math.max(count, expected));
  }
}
