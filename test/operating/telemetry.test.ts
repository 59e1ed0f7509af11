import { createHash } from "node:crypto";
import { exportTraces } from "@zonda/engine/telemetry";
import { pino } from "pino";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { readSettings } from "../../cli/src/settings/settings.ts";
import { startTraces } from "../../cli/src/wiring/traces.ts";
import { setPool } from "../../engine/src/pools/commands.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import { LABEL_VALUES } from "../../engine/src/telemetry/labels.ts";
import { Served } from "../api/served.ts";
import { Collector } from "./collector.ts";

const served = await Served.start();
const { stack } = served;
afterAll(() => served[Symbol.asyncDispose]());

const scrape = (token: string) => fetch(`${served.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
const metrics = async () => (await (await scrape("viewer-token")).text()).split("\n");

function setEnvironment(env: Record<string, string>) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Runs a DAG of one task, with traces started as the commands start them. */
async function runTraced(env: Record<string, string>, runs = 1) {
  setEnvironment(env);
  await using _traces = await startTraces({ settings: readSettings(env), env, log: stack.engine.log }, stack.engine);
  await stack.define("standard", "{}", `d.task("a", () => 1);`);
  const keys = await Promise.all(Array.from({ length: runs }, () => stack.trigger("standard")));
  for (const key of keys) await stack.finished(key);
  return keys;
}

test("probes need no token and say nothing, and metrics need one", async () => {
  for (const path of ["/health/live", "/health/ready"]) {
    const response = await fetch(served.url + path, { headers: { accept: "text/html" } });
    expect([response.status, await response.text()]).toEqual([200, ""]);
  }
  expect((await fetch(`${served.url}/metrics`)).status).toBe(401);
  expect((await scrape("wrong")).status).toBe(401);
});

test("metrics show what waits and what runs, and count each ending once", async () => {
  await setPool(stack.engine, { name: "narrow", slots: 1 });
  await stack.define("pooled", "{}", `d.map("a", { over: [1, 2, 3], pool: "narrow" }, () => gate("pooled"));`);
  await stack.define("stranded", "{}", `d.task("a", { queue: "gpu" }, () => 1);`);
  await stack.trigger("stranded");
  const key = await stack.trigger("pooled");
  await expect
    .poll(metrics)
    .toEqual(
      expect.arrayContaining([
        'zonda_queue_depth{queue="gpu"} 1',
        'zonda_queue_workers{queue="gpu"} 0',
        'zonda_queue_active{queue="default"} 1',
        'zonda_pool_slots_used{pool="narrow"} 1',
        'zonda_pool_waiting{pool="narrow"} 2',
        'zonda_runs{state="running"} 2',
        "zonda_workers 1",
        "zonda_worker_slots 4",
        "zonda_scheduling_delay_seconds_count 2",
      ]),
    );
  await stack.open("pooled");
  await stack.finished(key);
  expect(await metrics()).toEqual(
    expect.arrayContaining([
      'zonda_runs_ended_total{dag="pooled",state="success"} 1',
      'zonda_attempts_ended_total{dag="pooled",state="success"} 3',
      'zonda_task_duration_seconds_count{dag="pooled"} 3',
      'zonda_queue_wait_seconds_count{queue="default"} 3',
    ]),
  );
});

test("a label has a bounded number of values", async () => {
  await stack.engine.prisma.pool.createMany({
    data: Array.from({ length: 300 }, (_, n) => ({ name: `p${n}`, slots: 1 })),
  });
  await expect.poll(metrics).toContain(`zonda_pool_slots{pool="(other)"} ${301 - LABEL_VALUES}`);
  expect((await metrics()).filter((line) => line.startsWith("zonda_pool_slots{"))).toHaveLength(LABEL_VALUES + 1);
});

test("spans wait out a collector that is away, and one that hangs holds up nothing", async () => {
  using collector = new Collector();
  const warnings: string[] = [];
  const settings = { url: `${await collector.listen()}/v1/traces`, headers: {} };
  setEnvironment({ OTEL_EXPORTER_OTLP_TIMEOUT: "700" });
  const log = pino({}, { write: (line) => warnings.push(line) });
  await using _traces = await exportTraces({ runs: stack.engine.runs, log }, settings);
  await stack.define("traced", "{}", `d.task("a", () => 1);`);

  collector.answer = 503;
  const key = await stack.trigger("traced", { runId: "one" });
  await stack.finished(key);
  await clear(stack.engine, { dagId: "traced", runId: "one" });
  await stack.finished(key);
  await expect.poll(() => collector.requests).toBeGreaterThan(1);
  collector.answer = 200;
  await expect
    .poll(() => collector.spans.map(({ name }) => name))
    .toEqual(["traced.a", "traced", "traced.a", "traced"]);
  const [first, firstRun, again, runAgain] = collector.spans;
  expect([first?.parentSpanId, again?.parentSpanId]).toEqual([firstRun?.spanId, runAgain?.spanId]);
  expect(new Set(collector.spans.map(({ spanId }) => spanId)).size).toBe(4);
  expect(warnings).toHaveLength(1);

  collector.answer = "never";
  expect(await stack.run("traced")).toMatchObject({ state: "success" });
});

test("OpenTelemetry's settings hold, and a span's ids and times are those of its run", async () => {
  using collector = new Collector();
  const url = await collector.listen();
  const [key] = await runTraced({
    OTEL_EXPORTER_OTLP_ENDPOINT: `${url}/elsewhere`,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/v1/traces`,
    OTEL_EXPORTER_OTLP_HEADERS: "Team=data;ops,Key=general",
    OTEL_EXPORTER_OTLP_TRACES_HEADERS: "Key=for%20traces",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_RESOURCE_ATTRIBUTES: "region=eu",
    OTEL_SERVICE_NAME: "pipelines",
  });
  expect(collector.headers).toMatchObject({ team: "data;ops", key: "for traces", "content-encoding": "gzip" });
  const byKey = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
  expect(byKey(collector.resource)).toMatchObject({ "service.name": "pipelines", region: "eu" });

  const { runId, startedAt, endedAt } = await stack.engine.prisma.dagRun.findUniqueOrThrow({ where: { key } });
  const idOf = (name: string) => createHash("sha256").update(`${key} ${name}`).digest("hex").slice(0, 16);
  const [traceId, runSpanId] = [key.replaceAll("-", ""), idOf(`${startedAt.getTime()}`)];
  const times = { startTimeUnixNano: `${startedAt.getTime()}000000`, endTimeUnixNano: `${endedAt.getTime()}000000` };
  expect(collector.spans).toMatchObject([
    { traceId, spanId: idOf("a 1"), parentSpanId: runSpanId, kind: 1 },
    { traceId, spanId: runSpanId, kind: 1, ...times },
  ]);
  const ofRun = { "zonda.dag.id": "standard", "zonda.run.id": runId, "zonda.state": "success" };
  expect(collector.spans.map(({ attributes }) => byKey(attributes))).toEqual([
    { ...ofRun, "zonda.task.id": "a", "zonda.task.map_index": -1, "zonda.attempt": 1 },
    ofRun,
  ]);
});

test("a sampler keeps a run's spans or drops them, all together", async () => {
  using collector = new Collector();
  const sampler = { OTEL_TRACES_SAMPLER: "parentbased_traceidratio", OTEL_TRACES_SAMPLER_ARG: "0.5" };
  await runTraced({ OTEL_EXPORTER_OTLP_ENDPOINT: await collector.listen(), ...sampler }, 30);
  const traces = new Set(collector.spans.map(({ traceId }) => traceId));
  expect(traces.size).toBeGreaterThan(0);
  expect(traces.size).toBeLessThan(30);
  expect(collector.spans).toHaveLength(2 * traces.size);
});

test.each([{ OTEL_SDK_DISABLED: "true" }, { OTEL_TRACES_EXPORTER: "none" }])("%o turns traces off", async (off) => {
  using collector = new Collector();
  await runTraced({ OTEL_EXPORTER_OTLP_ENDPOINT: await collector.listen(), ...off });
  expect(collector.requests).toBe(0);
});

test.each([
  ["ZONDA_RETENTION", "90"],
  ["ZONDA_RETENTION", "90s"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "localhost:4317"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "http://me:hunter2@localhost:4318"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "Bearer hunter2"],
])("%s=%s is refused at the start, and is not quoted", (name, text) => {
  expect(() => readSettings({ [name]: text })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
});
