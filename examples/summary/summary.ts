// Each morning, sums up the orders of the day before by region, and posts that to Slack. README.md says how to try it.
import { dag, slack, sql, text } from "zonda";

interface Region {
  region: string;
  orders: number | bigint;
  cents: number | bigint;
}

export const summary = dag("summary", { schedule: "0 7 * * *", tags: ["summary"] }, (d) => {
  // A run is due at the end of the interval that it covers, so its date is the day before.
  const day = d.run.ds;
  const regions = d.task(
    "regions",
    { retries: 2 },
    sql<Region>(
      "warehouse",
      text`select region, count(*) as orders, sum(cents) as cents
           from orders where day = ${day}
           group by region order by sum(cents) desc, region`,
    ),
  );
  const lines = d.task("lines", { input: regions.output }, ({ input }) => input.map(lineOf).join("\n") || "No orders.");

  // It has no retries, since a post that seemed to fail may have arrived. What is in a hole can't mention anyone.
  d.task("post", slack("alerts", { channel: "#sales", text: text`*Orders on ${day}*\n${lines.output}` }));
});

function lineOf({ region, orders, cents }: Region): string {
  return `• ${region}: ${(Number(cents) / 100).toFixed(2)} from ${orders} ${Number(orders) === 1 ? "order" : "orders"}`;
}
