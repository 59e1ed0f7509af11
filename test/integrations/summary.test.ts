import { expect, test } from "vitest";
import { testDag } from "zonda/testing";
import { summary } from "../../examples/summary/summary.ts";
import { webServer } from "../operators/web-server.ts";
import { newSqlite, useDatabase } from "../sql/harness.ts";

const db = useDatabase(newSqlite);

test("the summary example posts one day's orders by region, with the data's markup escaped", async () => {
  await db.run("create table orders (day text, region text, cents integer)");
  await db.run(`insert into orders values ('2026-01-12', 'north', 1000), ('2026-01-12', 'north', 250),
    ('2026-01-12', '<!channel>', 4000), ('2026-01-11', 'north', 99)`);
  const { url, received } = await webServer((response) => response.end("ok"));
  const connections = { warehouse: db.url, alerts: JSON.stringify({ conn_type: "slackwebhook", password: url }) };

  for (const logicalDate of ["2026-01-12 07:00", "2026-01-13 07:00"]) {
    expect(await testDag(summary, { connections, logicalDate })).toMatchObject({ state: "success" });
  }
  expect(received.map(({ body }) => JSON.parse(body).text)).toEqual([
    "*Orders on 2026-01-12*\n• &lt;!channel&gt;: 40.00 from 1 order\n• north: 12.50 from 2 orders",
    "*Orders on 2026-01-13*\nNo orders.",
  ]);
});
