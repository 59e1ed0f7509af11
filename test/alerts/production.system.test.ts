import { rm } from "node:fs/promises";
import type { AlertMessage } from "@zonda/engine/alerts";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { Client } from "zonda/client";
import { ADMIN_TOKEN, Installation, type Role } from "../cli/installation.ts";
import { readPage } from "../docs/pages.ts";
import { webServer } from "../operators/web-server.ts";
import { launchBrowser, Tab } from "../support/browser.ts";
import { dagFile } from "../support/cli.ts";
import { startPostgres } from "../support/servers.ts";

let postgres;
let site: Installation;
let server: Role;
let client: Client;

/** The sample under that heading of the page, as it stands there, with a `build` of this body. */
function recipe(heading: string, body: string) {
  const sample = /```ts\n([^]*?)```/.exec(readPage("docs/airflow.md").split(`### ${heading}\n`)[1])?.[1];
  return `${sample}\nfunction build(d) { ${body} }`;
}

beforeAll(async () => {
  postgres = await startPostgres();
  site = await Installation.create({
    ZONDA_DATABASE_URL: await postgres.createDatabase(),
    ZONDA_ALERT_CONNECTION: "ops",
  });
  [server] = await Promise.all([site.server(), site.server(), site.worker()]);
  client = site.connect(server);
  await site.checkout.write({
    "dags/node_modules/only-here/package.json": '{ "name": "only-here", "version": "1.0.0" }',
    "dags/node_modules/only-here/index.js": "exports.parse = () => 1;",
    "dags/lacking.ts": `import { parse } from "only-here";\n${dagFile("lacking", `d.task("read", () => parse());`, "{ params: z.object({}), onFailure: () => parse() }")}`,
    "dags/orders.ts": dagFile(
      "orders",
      `const create = d.task("create", () => 1);
       const slow = d.task("slow", { after: [create] }, ({ signal }) => new Promise((end) => signal.addEventListener("abort", end)));
       const bad = d.task("bad", { after: [create] }, ({ fail }) => fail("bad row"));
       d.task("delete", { teardownOf: create, after: [slow, bad] }, () => 1);`,
      "{ failFast: true }",
    ),
    "dags/inputs.ts": recipe("Sensors for SQL, HTTP and Bash", "").replaceAll('"5m"', '"200ms"'),
    "dags/hourly.ts": dagFile(
      "hourly",
      `d.task("a", ({ fail }) => fail("bad row"));`,
      '{ schedule: "@hourly", maxConsecutiveFailedRuns: 3 }',
    ),
  });
  expect(await site.checkout.json("deploy")).toMatchObject({ code: 0 });
});

afterAll(async () => {
  await site?.[Symbol.asyncDispose]();
  await postgres?.stop();
});

test("a package that the worker lacks is blamed, shown and alerted once by two servers", async () => {
  const { url, received } = await webServer((response) => response.end());
  expect(await site.checkout.run("alerts", "test")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("names no Connection"),
  });
  await client.connections.set("ops", { type: "http", host: url });
  expect(await site.checkout.json("alerts", "test")).toMatchObject({ code: 0, json: { ok: true } });

  const run = await client.trigger("lacking", { runId: "a" });
  const lacks = { name: "ImportError", message: expect.stringContaining("only-here") };
  expect(await run.wait()).toMatchObject({ state: "failed", failure: lacks });
  await expect
    .poll(async () => (await run.result()).hookFailures)
    .toMatchObject([{ hook: "onFailure", failure: lacks }]);
  const { stdout } = await site.checkout.run("runs", "show", "lacking", "a");
  expect(stdout).toContain("The run could not start: ImportError.");
  expect(stdout).toMatch(/The onFailure notifier failed.*, and will be tried again\n.*only-here/);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  await using tab = await Tab.open(browser);
  await tab.signIn({ url: server.url, token: ADMIN_TOKEN }, "/dags/lacking/runs/a");
  await tab.page.getByRole("alert").filter({ hasText: "The onFailure notifier failed" }).getByRole("link").click();
  expect(await tab.page.getByRole("region", { name: "Failed notifiers" }).innerText()).toContain("only-here");

  await expect
    .poll(() => received.map(({ body }) => JSON.parse(body) as AlertMessage))
    .toMatchObject([
      { title: expect.stringContaining("test"), alerts: [] },
      { alerts: [{ kind: "runFailed", subject: "lacking", count: 1, cause: expect.stringContaining("only-here") }] },
    ]);
});

test("the recipe for sensors waits for a row, a page and a file", async () => {
  let isThere = false;
  const shop = await webServer((response) => response.writeHead(isThere ? 200 : 404).end());
  await client.connections.set("shop", { type: "http", host: shop.url });
  const url = await postgres.createDatabase();
  await client.connections.set("warehouse", url);
  const warehouse = new pg.Client(url);
  await warehouse.connect();
  onTestFinished(() => warehouse.end());
  await warehouse.query("create table orders (day date)");

  const run = await client.trigger("inputs", { logicalDate: "2026-03-04" });
  await expect.poll(() => shop.received.length).toBeGreaterThan(3);
  expect((await run.result()).tasks.map(({ state }) => state)).toEqual(["waiting", "waiting", "waiting"]);
  isThere = true;
  await warehouse.query("insert into orders values ('2026-03-04')");
  await site.machine.write({ "ready.flag": "" });
  expect(await run.wait()).toMatchObject({ state: "success" });
});

test("a watched folder that has lost its DAGs is alerted", async () => {
  const { url, received } = await webServer((response) => response.end());
  await using watching = await Installation.create({
    ZONDA_DATABASE_URL: await postgres.createDatabase(),
    ZONDA_ALERT_CONNECTION: "ops",
    ZONDA_CONN_OPS: JSON.stringify({ conn_type: "http", host: url }),
  });
  await watching.machine.write({ "dags/a.ts": dagFile("a", `d.task("a");`) });
  await watching.server("--dags", "dags");
  await rm(watching.machine.path("dags"), { recursive: true });
  await expect
    .poll(() => received.map(({ body }) => JSON.parse(body) as AlertMessage))
    .toMatchObject([{ alerts: [{ kind: "loadError", subject: "dags", count: 1 }] }]);
});

test("failFast stops the other tasks, tears down and fails the run", async () => {
  const { state, tasks } = await (await client.trigger("orders")).wait();
  expect({ state, ...Object.fromEntries(tasks.map((task) => [task.taskId, task.state])) }).toEqual({
    state: "failed",
    create: "success",
    slow: "cancelled",
    bad: "failed",
    delete: "success",
  });
});

test("maxConsecutiveFailedRuns pauses the DAG", async () => {
  await client.unpause("hourly");
  for (let count = 0; count < 3; count++) await (await client.trigger("hourly")).wait();
  await expect
    .poll(() => client.query({ dag: { __args: { id: "hourly" }, paused: true } }))
    .toEqual({ dag: { paused: true } });
});
