import { spawnSync } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { ADMIN_TOKEN, Installation } from "../cli/installation.ts";
import { dagFile } from "../support/cli.ts";
import { findProgram, startPostgres } from "../support/servers.ts";
import { Collector } from "./collector.ts";

const postgres = await startPostgres();
const collector = new Collector();
const installation = await Installation.create({
  ZONDA_DATABASE_URL: await postgres.createDatabase(),
  ZONDA_RETENTION: "90d",
  OTEL_EXPORTER_OTLP_ENDPOINT: await collector.listen(),
  OTEL_EXPORTER_OTLP_HEADERS: "x-api-key=a%20key",
});
afterAll(async () => {
  await installation[Symbol.asyncDispose]();
  collector[Symbol.dispose]();
  await postgres.stop();
});

const [server, worker] = await Promise.all([installation.server(), installation.worker("--port", "0")]);
const workerUrl = String(worker.zonda.log.find(({ healthUrl }) => healthUrl)?.healthUrl);
const client = installation.connect(server);
const health = (url: string) =>
  Promise.all(["live", "ready"].map(async (probe) => (await fetch(`${url}/health/${probe}`)).status));

await installation.checkout.write({
  "dags/flaky.ts": dagFile(
    "flaky",
    `d.task("a", { retries: 1, retryDelay: "0s" }, ({ attempt }) => { if (attempt === 1) throw new RangeError("private words"); });`,
  ),
  "dags/slow.ts": dagFile("slow", `d.task("a", () => gate("open"));`),
});
await installation.checkout.run("deploy");

test("a run's logs and spans join across processes, and hold none of its text", async () => {
  await (await client.trigger("flaky", { runId: "one" })).wait();
  const events = () => [server, worker].flatMap(({ zonda }) => zonda.log).filter(({ event }) => event);
  const ids = { dagId: "flaky", runId: "one" };
  await expect.poll(events).toHaveLength(6);
  expect(events()).toMatchObject([
    { ...ids, event: "runStarted", name: "server" },
    { ...ids, event: "attemptStarted", taskId: "a", attempt: 1, queue: "default" },
    { ...ids, event: "attemptEnded", attempt: 1, state: "failed", error: "RangeError" },
    { ...ids, event: "attemptStarted", attempt: 2 },
    { ...ids, event: "attemptEnded", attempt: 2, state: "success" },
    { ...ids, event: "runEnded", state: "success" },
  ]);

  const cancelled = await client.trigger("slow");
  await worker.zonda.prints(/"attemptStarted","dagId":"slow"/);
  await cancelled.cancel();
  await expect.poll(() => collector.spans).toHaveLength(5);
  for (const dagId of ["flaky", "slow"]) {
    const { traceId, spanId } = collector.spans.find(({ name }) => name === dagId) ?? {};
    const attempts = collector.spans.filter(({ name }) => name === `${dagId}.a`);
    const codes = dagId === "flaky" ? [2, 0] : [0];
    expect(attempts).toMatchObject(codes.map((code) => ({ traceId, parentSpanId: spanId, status: { code } })));
    expect(`${traceId} ${spanId}`).toMatch(/^[\da-f]{32} [\da-f]{16}$/);
  }
  expect(collector.headers["x-api-key"]).toBe("a key");
  expect(JSON.stringify([collector.spans, server.zonda.output, worker.zonda.output])).not.toContain("private words");
});

test("promtool accepts the metrics of a server and of a worker", async () => {
  const promtool = findProgram("promtool", "prometheus");
  for (const url of [server.url, workerUrl]) {
    expect((await fetch(`${url}/metrics`)).status).toBe(401);
    const input = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text();
    expect(input).toContain("zonda_task_duration_seconds_bucket{");
    expect(spawnSync(promtool, ["check", "metrics"], { input, encoding: "utf8" })).toMatchObject({
      status: 0,
      stderr: "",
    });
  }
});

test("without the database both are alive and not ready, until it is back", async () => {
  await postgres.restart(async () => {
    for (const url of [server.url, workerUrl]) expect(await health(url)).toEqual([200, 503]);
  });
  for (const url of [server.url, workerUrl]) await expect.poll(() => health(url)).toEqual([200, 200]);
});

test("a worker that drains is alive and not ready, and ends well with its collector gone", async () => {
  collector[Symbol.dispose]();
  const run = await client.trigger("slow", { runId: "last" });
  await worker.zonda.prints(/"attemptStarted","dagId":"slow","runId":"last"/);
  const exited = worker.zonda.stop();
  await worker.zonda.prints("Shutting down");
  expect(await health(workerUrl)).toEqual([200, 503]);
  await installation.machine.write({ open: "" });
  expect(await run.wait()).toMatchObject({ state: "success" });
  expect(await exited).toMatchObject({ code: 0 });
});
