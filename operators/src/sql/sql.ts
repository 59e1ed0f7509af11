import type { KeptText, Lazy, Operator, Text } from "@zonda/sdk";
import { makeOperator, read } from "@zonda/sdk/operator-kit";
import { mayWrite, withTaskDatabase } from "./database.ts";
import type { SqlDriver } from "./driver.ts";
import { driverList, sqlTraits, script } from "./options.ts";
import { outputOf } from "./output.ts";
import { bindScript } from "./script/bind.ts";

/** How `sql` runs its statements. */
export interface SqlOptions {
  /** With false each statement commits itself, as VACUUM and CREATE INDEX CONCURRENTLY must. Default true. */
  transaction?: boolean;
  /** For other databases than PostgreSQL, MySQL, MariaDB and SQLite. */
  drivers?: readonly SqlDriver[];
}

const readOptions = read.options({ transaction: read.boolean, drivers: driverList });

/**
 * Runs statements in one transaction, with the driver that the connection's type picks. Holes are bound, never pasted.
 * The output is the last statement's rows, and `Row` is not checked.
 *
 * @example
 * d.task("count", sql<{ n: number }>("warehouse", text`select count(*) as n from orders where day = ${d.run.ds}`));
 */
export function sql<Row = Record<string, unknown>>(
  connectionId: Lazy<string>,
  query: string | Text,
  options?: SqlOptions,
): Operator<Row[]>;
export function sql(connectionId: Lazy<string>, query: string | Text, options: SqlOptions = {}): Operator<unknown[]> {
  return makeOperator(sql, "sql", () => {
    const args = {
      connection: read.lazy(read.string)(connectionId, "the connection's id"),
      query: script(query, "the query"),
    };
    const { transaction = true, drivers = [] } = readOptions(options, "options");
    return {
      color: "#336791",
      args,
      ...sqlTraits(["query"], drivers, transaction),
      run: async (resolved: { connection: string; query: KeptText }, ctx) =>
        withTaskDatabase(ctx, resolved.connection, drivers, async (database) => {
          const statements = bindScript(resolved.query.parts, database.dialect, transaction);
          if (transaction) await database.begin(mayWrite(statements));
          const rows = await outputOf(database.runScript(statements));
          if (transaction) await database.commit();
          return rows;
        }),
    };
  });
}
