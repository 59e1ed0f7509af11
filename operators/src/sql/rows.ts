import type { Context, KeptText } from "@zonda/sdk";
import type { OperatorTraits } from "@zonda/sdk/operator-kit";
import { mayWrite, withTaskDatabase } from "./database.ts";
import type { SqlBatch, SqlColumn, SqlDialect, SqlDriver } from "./driver.ts";
import { sqlTraits } from "./options.ts";
import { distinctNames } from "./output.ts";
import { drain } from "./row-stream.ts";
import { bindScript, type Statement } from "./script/bind.ts";
import { mistakeAt } from "./script/tokens.ts";
import { TableWriter } from "./table-writer.ts";

type Caller = Pick<Context, "connection" | "signal">;

/** Spread it into `defineOperator` to name the arguments that are SQL. Each is checked at load, and arrives as a `KeptText`. */
export function sqlArguments(
  names: readonly string[],
  drivers: readonly SqlDriver[] = [],
): Omit<OperatorTraits, "kind"> {
  return sqlTraits(names, drivers, true);
}

/**
 * Gives `use` the rows of a query's last statement, no faster than it takes them. There is at least one batch, and the
 * columns have distinct names. Nothing is committed.
 */
export async function readRows<T>(
  ctx: Caller,
  source: {
    /** The id of the connection to read from. */
    connection: string;
    /** Its last statement gives the rows. */
    query: KeptText;
    /** Beside the built-in ones. */
    drivers?: readonly SqlDriver[];
  },
  use: (batches: AsyncIterable<SqlBatch>) => Promise<T>,
): Promise<T> {
  return withTaskDatabase(ctx, source.connection, source.drivers ?? [], async (database) => {
    const query = bindScript(source.query.parts, database.dialect, true);
    await database.begin(mayWrite(query));
    return use(oneResult(database.runScript(query)));
  });
}

async function* oneResult(batches: AsyncIterable<SqlBatch>): AsyncIterable<SqlBatch> {
  let columns: readonly SqlColumn[] | undefined;
  for await (const batch of batches) {
    if (!columns) distinctNames(batch.columns);
    columns ??= batch.columns;
    if (batch.columns !== columns) throw new Error("The query gives more than one set of rows.");
    yield batch;
  }
  if (!columns) throw new Error("The query's last statement must be one that gives rows, such as SELECT.");
}

/**
 * Runs `before` and inserts the batches in one transaction, as `transfer` does, and gives the number of rows. Each
 * batch must have the same `columns` array. If `batches` throws, the table is left as it was.
 */
export async function writeRows(
  ctx: Caller,
  target: {
    /** The id of the connection to write to. */
    connection: string;
    /** The table to insert into. */
    table: string;
    /** SQL to run first, in the same transaction. */
    before?: KeptText;
    /** Beside the built-in ones. */
    drivers?: readonly SqlDriver[];
  },
  batches: AsyncIterable<SqlBatch> | Iterable<SqlBatch>,
): Promise<number> {
  return withTaskDatabase(ctx, target.connection, target.drivers ?? [], async (database) => {
    const before = bindScript(target.before?.parts ?? [], database.dialect, true);
    refuseEarlyCommit(before, database.dialect);
    await database.begin(true);
    await drain(database.runScript(before));

    let open: { columns: readonly SqlColumn[]; writer: TableWriter } | undefined;
    for await (const { columns, rows } of batches) {
      open ??= { columns, writer: await TableWriter.open(database, target.table, columns) };
      if (columns !== open.columns) throw new Error("Each batch must have the same columns array as the first.");
      const odd = rows.findIndex((row) => row.length !== columns.length);
      if (odd >= 0) {
        throw new Error(`Row ${open.writer.count + odd + 1} must have ${columns.length} values, one for each column.`);
      }
      await open.writer.write(rows);
    }
    await open?.writer.finish();
    await database.commit();
    return open?.writer.count ?? 0;
  });
}

/** Making what is missing can come first, since it loses nothing. */
function refuseEarlyCommit(before: readonly Statement[], { name, commitsAtOnce }: SqlDialect): void {
  const firstChange = before.findIndex(({ words }) => !/^create (?!or replace)/.test(words));
  const early = firstChange < 0 ? undefined : before.slice(firstChange).find(({ words }) => commitsAtOnce?.test(words));
  if (!early) return;
  throw mistakeAt(
    early.line,
    `${name} commits at this statement of before, so a transfer that fails would lose rows. Use DELETE to empty a table, and put each CREATE first.`,
  );
}
