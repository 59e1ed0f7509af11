// Two daily DAGs that share only a key: one writes a day's orders from PostgreSQL to S3, and the other waits for that
// object and loads it into MySQL. Each replaces its own day, so a rerun repeats nothing. README.md says how to try it.
import { dag, type Ref, type Text, text } from "zonda";
import { sqlToS3, waitForS3Key } from "zonda/s3";
import { loadCsv } from "./load-csv.ts";

const daily = { schedule: "@daily", start: "2026-01-01", tags: ["lake"] };

function ordersOf(day: Ref<string>): { connection: string; bucket: string; key: Text } {
  return { connection: "lake", bucket: "lake", key: text`orders/${day}.csv` };
}

export const lakeExport = dag("lake_export", daily, (d) => {
  d.task(
    "export",
    { retries: 2 },
    sqlToS3({
      from: "orders_db",
      query: text`select id, day, note, total, placed_at from orders where day = ${d.run.ds} order by id`,
      to: ordersOf(d.run.ds),
      format: "csv",
    }),
  );
});

export const lakeLoad = dag("lake_load", daily, (d) => {
  const arrived = d.task("arrived", waitForS3Key(ordersOf(d.run.ds), { every: "30s", timeout: "6h" }));
  d.task(
    "load",
    { after: [arrived], retries: 2 },
    loadCsv({
      from: ordersOf(d.run.ds),
      to: "reports_db",
      table: "orders",
      before: text`
        create table if not exists orders (
          id bigint primary key, day date not null, note text, total decimal(20, 2), placed_at datetime(6), index (day)
        );
        delete from orders where day = ${d.run.ds}`,
    }),
  );
});
