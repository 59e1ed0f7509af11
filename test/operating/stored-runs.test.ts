import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, createClient } from "zonda/client";
import { all } from "../api/served.ts";
import { dagFile, Project } from "../support/cli.ts";
import { SECRET_KEYS } from "../support/stack.ts";

// An export at migration 0004, with runs that wait. If a change breaks this test, fix the change, and never make the file again.
const STORED = fileURLToPath(new URL("fixtures/in-flight.zonda", import.meta.url));

const project = await Project.create({ ".env": `ZONDA_SECRET_KEY=${SECRET_KEYS.current}\n` });
let client: Client;
afterAll(async () => {
  await client?.close();
  await project[Symbol.asyncDispose]();
});

beforeAll(async () => {
  const { stdout, stderr } = await project.run("db", "import", STORED);
  if (!stdout.includes("Imported 3 DAGs and 3 runs")) throw new Error(stdout + stderr);
  await project.write({ "dags/own.ts": dagFile("own", `d.task("a", () => 1);`) });
  await project.dev();
  client = createClient(await project.address());
});

test("what was hidden is still hidden", async () => {
  const { run } = await client.query({ run: { __args: { dagId: "held", runId: "r" }, params: { json: true } } });
  expect(run.params.json).toEqual({ password: "***" });
  const listed = JSON.stringify(await client.variables.list());
  expect(listed).toContain("eu-west-1");
  expect(listed).not.toMatch(/english-secret|in-json/);
});

test("an outside job that it had started is cancelled with its handle", async () => {
  const run = client.run("stray", "r");
  await run.cancel();
  expect((await run.wait()).state).toBe("cancelled");
  await expect.poll(() => client.variables.get("cancelled")).toMatchObject({ value: "job of stray" });
});

test("its waits end, and its stored code runs to the teardown and the notifier", async () => {
  await client.variables.set("gate", "open");
  const { runs } = await client.query({ runs: { __args: { filter: { dagId: "child" } }, nodes: { runId: true } } });
  await client.run("child", runs.nodes[0].runId).approve("ask");
  const run = client.run("held", "r");
  const { state, tasks } = await run.wait();
  const outputs = Object.fromEntries(tasks.map(({ taskId, mapIndex, output }) => [taskId + (mapIndex ?? ""), output]));
  expect({ state, ...outputs }).toMatchObject({
    state: "success",
    crunch: "job of Cluster",
    each0: 7,
    each1: 14,
    delete: "deleted eu-west-1",
  });
  await expect.poll(async () => (await all(run.logs())).join("")).toContain("Done.");
});

test("its stored code still knows the names of its classes", async () => {
  await client.clear("held", { runId: "r", taskId: "create", keepVersion: true });
  const { state, tasks } = await client.run("held", "r").wait();
  expect([state, tasks.find(({ taskId }) => taskId === "create")]).toMatchObject([
    "success",
    { attempts: 2, output: "Cluster" },
  ]);
});
