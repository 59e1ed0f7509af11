// Two ways to write the same DAGs. Each has three tasks and a nightly schedule, and every fourth has params.

export interface Estate {
  size: number;
  paused: boolean;
  /** How often the first DAG has been edited. */
  edits: number;
}

/** Gives a project's files. An edit changes only one of them. */
export type Layout = (estate: Estate) => Record<string, string>;

const WAREHOUSE = `import { appendFileSync } from "node:fs";

export const nightly = { timezone: "Europe/Zurich", tags: ["warehouse"], defaults: { retries: 2 } };

export function extract(table: string, rows: number): { table: string; ids: number[]; at: number } {
  return { table, ids: Array.from({ length: rows }, (_, id) => id + 1), at: Date.now() };
}

export function total(ids: number[]): number {
  return ids.reduce((sum, id) => sum + id, 0);
}

export function record(table: string, sum: number, startedAt: number): void {
  const entry = { table, sum, startedAt, endedAt: Date.now(), pid: process.pid };
  appendFileSync(new URL("../../ledger.jsonl", import.meta.url), JSON.stringify(entry) + "\\n");
}
`;

const IMPORTS = 'import { extract, nightly, record, total } from "./lib/warehouse";';
const PARAMS = "z.object({ full: z.boolean().default(false), region: z.enum(['eu', 'us']).default('eu') })";

function tasks(name: string, rows: string): string {
  return `(d) => {
  const found = d.task("extract", () => extract(${name}, ${rows}));
  const sum = d.task("total", { input: found.output }, ({ input }) => total(input.ids));
  d.task("record", { input: { found: found.output, sum: sum.output } }, ({ input }) =>
    record(input.found.table, input.sum, input.found.at),
  );
}`;
}

export interface Table {
  name: string;
  rows: number;
  schedule: string;
  hasParams: boolean;
}

export function tablesOf({ size, edits }: Estate): Table[] {
  return Array.from({ length: size }, (_, index) => ({
    name: `table_${index}`,
    rows: 1 + (index % 50) + (index === 0 ? edits : 0),
    schedule: `${index % 60} ${index % 7} * * *`,
    hasParams: index % 4 === 0,
  }));
}

export const fileEach: Layout = (estate) => {
  const files = tablesOf(estate).map(({ name, rows, schedule, hasParams }): [string, string] => [
    `dags/${name}.ts`,
    `import { dag } from "zonda";
${hasParams ? 'import { z } from "zod";' : ""}
${IMPORTS}

const options = { ...nightly, schedule: "${schedule}", paused: ${estate.paused}${hasParams ? `, params: ${PARAMS}` : ""} };
export default dag("${name}", options, ${tasks(`"${name}"`, String(rows))});
`,
  ]);
  return { "dags/lib/warehouse.ts": WAREHOUSE, ...Object.fromEntries(files) };
};

export const oneFactory: Layout = (estate) => ({
  "dags/lib/warehouse.ts": WAREHOUSE,
  "dags/tables.json": JSON.stringify(tablesOf(estate), null, 2),
  "dags/factory.ts": `import { dag, include } from "zonda";
import { z } from "zod";
${IMPORTS}

export default JSON.parse(include("./tables.json")).map(({ name, rows, schedule, hasParams }) => {
  const options = { ...nightly, schedule, paused: ${estate.paused}, params: hasParams ? ${PARAMS} : undefined };
  return dag(name, options, ${tasks("name", "rows")});
});
`,
});
