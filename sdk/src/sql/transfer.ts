import { blaming, callSite } from "../build/mistake.ts";
import { integer, lazy, options, required, string } from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Operator } from "../operator.ts";
import { defineOperator } from "../operators/define-operator.ts";
import type { Lazy, Text } from "../ref.ts";
import type { KeptText } from "../text/parts.ts";
import { type Database, mayWrite, withDatabase } from "./database.ts";
import type { SqlColumn, SqlDialect, SqlDriver } from "./driver.ts";
import { BUILT_IN_DRIVERS } from "./drivers.ts";
import { driverList, keepingSql, script } from "./options.ts";
import { drain } from "./row-stream.ts";
import { bindScript, type Statement } from "./script/bind.ts";
import { mistakeAt } from "./script/tokens.ts";
import { TableWriter } from "./table-writer.ts";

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

const readOptions = options({
  from: lazy(string),
  query: script,
  to: lazy(string),
  table: lazy(string),
  before: script,
  expectedRows: lazy(integer(0, Number.MAX_SAFE_INTEGER)),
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
  blaming(callSite(transfer), "transfer()", () => {
    const read = readOptions(given, "options");
    for (const name of ["from", "query", "to", "table"] as const) required(read[name], name);
  });
  const { drivers: own = [], ...args } = given;
  const drivers = [...own, ...BUILT_IN_DRIVERS];
  const operator = defineOperator({
    kind: "transfer",
    color: "#00897b",
    ...keepingSql(["query", "before"], drivers, true),
    async run(transfer: Transfer, ctx) {
      const [from, to] = [await ctx.connection(transfer.from), await ctx.connection(transfer.to)];
      // The reader and the writer could wait for each other's locks, where no server would see the deadlock.
      if (from.uri === to.uri) ctx.fail("from and to are one database. Use sql() with INSERT … SELECT.");
      return withDatabase(from, drivers, ctx.signal, (source) =>
        withDatabase(to, drivers, ctx.signal, (target) => move(transfer, source, target, ctx)),
      );
    },
  });
  return operator(args);
}

async function move(transfer: Transfer, source: Database, target: Database, ctx: Context): Promise<number> {
  const query = bindScript(transfer.query.parts, source.dialect, true);
  const before = bindScript(transfer.before?.parts ?? [], target.dialect, true);
  refuseEarlyCommit(before, target.dialect);
  await source.begin(mayWrite(query));
  await target.begin(true);
  await drain(target.runScript(before));

  let result: { columns: readonly SqlColumn[]; writer: TableWriter } | undefined;
  for await (const { columns, rows } of source.runScript(query)) {
    result ??= { columns, writer: await TableWriter.open(target, transfer.table, columns) };
    if (columns !== result.columns) throw new Error("The query gives more than one set of rows.");
    await result.writer.write(rows);
    ctx.progress(result.writer.count, Math.max(result.writer.count, transfer.expectedRows ?? 0));
  }
  if (!result) throw new Error("The query's last statement must be one that gives rows, such as SELECT.");
  await target.commit();
  return result.writer.count;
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
