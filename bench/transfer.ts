// The time and peak memory of `transfer`, at a tenth of the rows and at all of them. It reads /proc, so it needs Linux.
//
//   npm run build && node --import tsx bench/transfer.ts [rows]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { CHECKOUT, Project } from "../test/support/cli.ts";
import { startMariaDb } from "../test/support/mariadb.ts";
import { startPostgres } from "../test/support/servers.ts";
import { peakMiB, treeOf } from "./processes.ts";

const ROWS = Number(process.argv[2] ?? 1_000_000);

/** Runs on the built package, in a process that does nothing else. */
const TASK = `
import { dag, sql, transfer } from "zonda";
import { testDag } from "zonda/testing";
const { connections, query, options } = JSON.parse(process.argv[1]);
const one = dag("one", {}, (d) => d.task("only", query ? sql("to", query) : transfer(options)));
const { error, output } = (await testDag(one, { connections })).tasks.only;
if (error || (options && output !== options.expectedRows)) throw error ?? new Error(output + " rows were moved.");
`;

interface Cost {
  seconds: number;
  taskMiB: number;
  sqliteMiB: number;
}

async function run(job: object): Promise<Cost> {
  const began = performance.now();
  const args = ["--input-type=module", "--eval", TASK, JSON.stringify(job)];
  const task = spawn(process.execPath, args, { cwd: CHECKOUT, stdio: "inherit" });
  const cost = { seconds: 0, taskMiB: 0, sqliteMiB: 0 };
  const watch = setInterval(() => {
    const [own = 0, child = 0] = treeOf(Number(task.pid)).map((pid) => Math.round(peakMiB(pid)));
    cost.taskMiB = Math.max(cost.taskMiB, own);
    cost.sqliteMiB = Math.max(cost.sqliteMiB, child);
  }, 20);
  await once(task, "exit");
  clearInterval(watch);
  if (task.exitCode !== 0) throw new Error("The task failed.");
  return { ...cost, seconds: (performance.now() - began) / 1000 };
}

await using postgres = await startPostgres();
await using mariadb = await startMariaDb();
await using folder = await Project.create();
const urls = {
  PostgreSQL: postgres.url,
  MariaDB: mariadb.url,
  SQLite: JSON.stringify({ conn_type: "sqlite", host: folder.path("bench.db") }),
};

function orders(price: string, time: string): string {
  return `create table orders (id bigint primary key, price ${price}, placed ${time}, day date, note text)`;
}

const fill = `insert into orders select n, n / 7.0, timestamp '2024-01-01' + n * interval '1.000001 s',
  date '2024-01-01' + n % 365, repeat(md5(n::text), 2) from generate_series(1, ${ROWS}) n`;
await run({ connections: { to: urls.PostgreSQL }, query: `${orders("numeric(20, 4)", "timestamp")}; ${fill}` });
await run({ connections: { to: urls.MariaDB }, query: orders("decimal(20, 4)", "datetime(6)") });
await run({ connections: { to: urls.SQLite }, query: orders("text", "text") });

console.log("| From | To | Rows | Seconds | Task's peak, MiB | SQLite's peak, MiB |\n|---|---|--:|--:|--:|--:|");
for (const [from, to] of [
  ["PostgreSQL", "MariaDB"],
  ["MariaDB", "SQLite"],
  ["SQLite", "PostgreSQL"],
] as const) {
  for (const rows of [Math.floor(ROWS / 10), ROWS]) {
    await run({ connections: { to: urls[to] }, query: `${to === "SQLite" ? "delete from" : "truncate"} orders` });
    const { seconds, taskMiB, sqliteMiB } = await run({
      connections: { from: urls[from], to: urls[to] },
      options: {
        from: "from",
        to: "to",
        query: `select * from orders where id <= ${rows}`,
        table: "orders",
        expectedRows: rows,
      },
    });
    console.log(
      `| ${from} | ${to} | ${rows.toLocaleString("en")} | ${seconds.toFixed(1)} | ${taskMiB} | ${sqliteMiB || ""} |`,
    );
  }
}
