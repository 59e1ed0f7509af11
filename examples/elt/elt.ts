// A daily ELT: fetch a day's orders, load them into SQLite, check them, sum them up, and tell Slack if it fails.
// A run replaces its own day, so a retry or a backfill repeats nothing. README.md says how to try it.
import { dag, file, http, jinja, slack, sql } from "zonda";

const alert = jinja("*{{ dag.dag_id }}* failed for {{ ds }} at {{ ti.task_id }}: {{ exception }}");

export const elt = dag(
  "elt",
  { schedule: "@daily", start: "2026-01-01", tags: ["elt"], onFailure: slack("alerts", { text: alert }) },
  (d) => {
    const extract = d.task(
      "extract",
      { retries: 2, retryDelay: "5s" },
      http({ connection: "shop", url: "/orders", query: { day: d.run.ds } }),
    );
    const tables = d.task("tables", sql("warehouse", file("./sql/tables.sql")));
    const load = d.task(
      "load",
      { after: [tables] },
      sql("warehouse", file("./sql/load.sql", { page: extract.output })),
    );

    const faults = d.task("faults", { after: [load] }, sql<{ fault: string }>("warehouse", file("./sql/faults.sql")));
    const check = d.task("check", { input: faults.output }, ({ input, fail }) => {
      if (input.length > 0) fail(input.map(({ fault }) => fault).join(" "));
    });

    d.task("revenue", { after: [check] }, sql("warehouse", file("./sql/revenue.sql")));
  },
);
