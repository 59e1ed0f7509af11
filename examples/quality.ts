// A DAG factory: one DAG of data-quality checks for each table in quality.json. Edit that file and the DAGs follow.
// The tables are CSV files of https://github.com/vega/vega-datasets. Its airports are from the U.S. Federal
// Aviation Administration.
//
//   zonda run examples/quality.ts quality_airports
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { dag, defineOperator, include, isLatestRun } from "zonda";

const Tables = z.array(z.object({ table: z.string(), schedule: z.string(), required: z.array(z.string()) }));

const countBlanks = defineOperator({
  kind: "count_blanks",
  color: "#188038",
  async run({ table, column }: { table: string; column: string }) {
    const entry = createRequire(import.meta.url).resolve("vega-datasets");
    const csv = await readFile(join(dirname(entry), `../data/${table}.csv`));
    const rows = parse<Record<string, string>>(csv, { columns: true });
    return { column, rows: rows.length, blanks: rows.filter((row) => !row[column]?.trim()).length };
  },
});

export const checks = Tables.parse(JSON.parse(include("./quality.json"))).map(({ table, schedule, required }) =>
  dag(`quality_${table}`, { schedule, tags: ["quality"] }, (d) => {
    // A table has only its present state, so a run for an older date has nothing to check.
    const latest = d.task("latest", isLatestRun());

    const columns = { over: required, label: (name: string) => name, after: [latest.is(true)] };
    d.mapGroup("column", columns, (g, column) => {
      const count = g.task("count", countBlanks({ table, column }));
      return g.task("judge", { input: count.output }, ({ input: { column, rows, blanks }, fail }) =>
        blanks === 0 ? rows : fail(`${blanks} of ${rows} rows have no ${column}.`),
      );
    });
  }),
);
