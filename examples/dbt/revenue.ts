// Builds a dbt project model by model, and then reads one of its tables. README.md says how to try it.
import { dag, sql, text } from "zonda";
import { dbtProject } from "zonda/dbt";

export const revenue = dag("revenue", { schedule: "0 5 * * *", maxActiveRuns: 1, tags: ["dbt"] }, (d) => {
  const shop = dbtProject(d, {
    dir: "./shop",
    connection: "warehouse",
    profile: { schema: "analytics" },
    vars: { day: d.run.ds },
    defaults: { retries: 1 },
  });
  d.task(
    "best_region",
    { after: [shop.model("daily_revenue")] },
    sql(
      "warehouse",
      text`select region from analytics.daily_revenue where day = ${d.run.ds} order by cents desc limit 1`,
    ),
  );
});
