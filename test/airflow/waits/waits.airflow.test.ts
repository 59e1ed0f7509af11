import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Worker } from "@zonda/worker";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decideApproval } from "../../../engine/src/approvals/decide.ts";
import { plainEnvironment } from "../../support/cli.ts";
import type { RunPicture } from "../../support/stack.ts";
import { airflowEnv, useAirflow } from "../support/rig.ts";

const HOUR_MS = 3_600_000;
const root = mkdtempSync(join(tmpdir(), "zonda-waits-"));
const env = {
  TEST_ROOT: root,
  TESTED_AIRFLOW: process.env.TESTED_AIRFLOW,
  AIRFLOW_CONN_VAULT: "http://me:pass-of-the-vault@127.0.0.1",
  AIRFLOW_CONN_FS_DEFAULT: "fs://",
  AIRFLOW_VAR_API_SECRET: "word-of-the-api",
};
const filesIn = (folder: string, to: string): [string, string][] =>
  readdirSync(join(import.meta.dirname, folder))
    .filter((name) => name.endsWith(".py"))
    .map((name) => [to + name, readFileSync(join(import.meta.dirname, folder, name), "utf8")]);
const rig = useAirflow(Object.fromEntries([...filesIn("dags", ""), ...filesIn("plugins", "../plugins/")]), {
  env,
  worker: false,
});

let worker: Worker;
const addWorker = () =>
  rig.stack.addWorker({ concurrency: 3, env: { ...plainEnvironment(), ...airflowEnv(), ...env } });
const open = (gate: string) => writeFile(join(root, `gate-${gate}`), "");
const notes = async (file: string) =>
  (await readFile(join(root, file), "utf8").catch(() => "")).split("\n").filter(Boolean);
const notesBecome = (file: string, lines: string[]) =>
  expect.poll(() => notes(file), { timeout: 60_000 }).toEqual(lines);
const statesOf = ({ tasks }: RunPicture) =>
  Object.fromEntries(Object.entries(tasks).map(([id, { state }]) => [id, state]));
const allWait = (key: string, ids: string[]) =>
  rig.stack.until(key, ({ tasks }) => ids.every((id) => tasks[id]?.state === "waiting"));

beforeAll(async () => {
  expect(rig.errors).toEqual({});
  worker = await addWorker();
});
afterAll(() => rm(root, { recursive: true }));

test("a sensor that is rescheduled stays in its attempt, and times out from its first poke", async () => {
  expect((await rig.stack.run("pokes")).tasks).toMatchObject({
    third_time: { state: "success", attempts: 1, output: [1, null] },
    soft: { state: "skipped", attempts: 1 },
    hard: { state: "failed", attempts: 1, error: expect.stringContaining("Sensor has timed out") },
  });
});

test("each way in which a trigger can end does what it does in Airflow", async () => {
  await open("open");
  const key = await rig.stack.trigger("endings");
  const { tasks } = await rig.stack.finished(key);
  expect(tasks).toMatchObject({
    twice: { attempts: 1, output: { given: "[1.0, {'2': 1152921504606846976, '1': None}]", count: 2, job: "j1" } },
    succeed: { state: "success", output: 7 },
    late: { state: "failed", error: expect.stringMatching(/Trigger timeout/) },
    raise: { state: "failed", error: expect.stringMatching(/Trigger failure/) },
    nothing: { state: "failed", error: expect.stringMatching(/Trigger failure/) },
    fail: { state: "failed" },
    skip: { state: "skipped" },
    // Airflow 3.1.0 does not apply soft_fail to a deferral's time-out.
    soft: { state: process.env.TESTED_AIRFLOW === "airflow-oldest" ? "failed" : "skipped" },
    secret: { state: "success", output: { given: "'word-of-the-api'" } },
  });
  expect(await rig.stack.log(key, "raise")).toContain("ValueError: The trigger broke.");
  const log = await rig.stack.log(key, "secret");
  expect(log).toContain("password ***, given ***");
  expect(log.match(/watching .*/g)).toEqual(["watching open for secret"]);
  expect(await notes("late")).not.toContain("on_kill");
  await notesBecome("callbacks", ["success"]);
});

test("triggers share one process, and hold none of the worker's three slots", async () => {
  const key = await rig.stack.trigger("many");
  await notesBecome("many", Array<string>(6).fill("start"));
  await open("many");
  const pids = Object.values((await rig.stack.finished(key)).tasks).map(
    ({ output }) => (output as { pid: number }).pid,
  );
  expect(pids).toEqual(Array<unknown>(6).fill(pids[0]));
  expect((await notes("many")).filter((line) => line === "acknowledged")).toHaveLength(6);
});

test("a trigger that kills its process fails alone", async () => {
  const key = await rig.stack.trigger("crash");
  await notesBecome("innocent", ["start"]);
  await open("crash");
  await rig.stack.reaches(key, "guilty", "failed");
  await open("innocent");
  expect((await rig.stack.finished(key)).tasks.innocent).toMatchObject({ state: "success", attempts: 1 });
});

test("TriggerDagRunOperator makes one run for an id or a date, and waits for it", async () => {
  expect(statesOf(await rig.stack.run("parent"))).toEqual({
    first: "success",
    reset: "success",
    same_id: "failed",
    same_date: "skipped",
    child_fails: "failed",
  });
  const { key } = await rig.stack.engine.prisma.dagRun.findFirstOrThrow({ where: { dagId: "child", runId: "one" } });
  expect((await rig.stack.picture(key)).tasks.echo).toMatchObject({ attempts: 2, output: ["hi", "2026-03-04"] });
});

test("Python and TypeScript DAGs wait for each other, and the newest run of a date decides", async () => {
  const { stack } = rig;
  const logicalDate = "2026-04-01T00:00:00Z";
  await stack.define("typed", "{}", `d.task("echo", zonda.waitForTask({ dag: "child", task: "echo" }));`);
  await stack.run("child", { logicalDate, params: { note: "fail" } });
  const key = await stack.trigger("watcher", { logicalDate: "2026-04-02T00:00:00Z" });
  await allWait(key, ["task", "group"]);
  await stack.run("child", { logicalDate });
  await stack.trigger("typed", { logicalDate });
  expect(statesOf(await stack.finished(key))).toEqual({ task: "success", group: "success", typescript: "success" });
});

test("a task reads its DAG's history by Airflow's names", async () => {
  await rig.stack.run("history", { runId: "first", logicalDate: "2026-01-01", params: { n: 1 } });
  const { tasks } = await rig.stack.run("history", { logicalDate: "2026-01-02" });
  expect(tasks.look?.output).toEqual([["first", { n: 1 }], 2, { look: "running", after: null }]);
});

test("a drain hands a trigger over without on_kill, and a cancel kills it where Airflow would", async () => {
  const { stack } = rig;
  const key = await stack.trigger("one");
  await notesBecome("one", ["start"]);
  await worker.drain();
  worker = await addWorker();
  await notesBecome("one", ["start", "cleanup", "start"]);
  expect((await stack.picture(key)).tasks.waits).toMatchObject({ state: "waiting", attempts: 1 });
  await stack.engine.runs.submit(key, { type: "end", state: "cancelled", by: "test" });
  const killed = process.env.TESTED_AIRFLOW === "airflow-oldest" ? [] : ["on_kill"];
  await notesBecome("one", ["start", "cleanup", "start", ...killed, "cleanup"]);
});

// These move the clock on, so they come last.
test("questions to people are approvals, and waits for a time have no process", async () => {
  const { stack } = rig;
  const times = await stack.trigger("times", { logicalDate: new Date() });
  const key = await stack.trigger("people", { runId: "r" });
  await allWait(times, ["resumes", "ends", "starts"]);
  await allWait(key, ["yes", "no", "entry", "branch", "defaults", "late"]);
  expect(await stack.engine.prisma.execution.count({ where: { runKey: { in: [key, times] } } })).toBe(0);
  expect(await stack.why(key, "yes")).toEqual({
    kind: "approval",
    message: "It waits for approval: Ship people?\n\nSure?",
  });
  expect(await notes("asked")).toEqual(["Ship people?"]);

  const decide = (taskId: string, approved: boolean, answer?: unknown, by = "ada") =>
    decideApproval(stack.engine, { dagId: "people", runId: "r", taskId, mapIndex: -1, approved, answer }, by);
  await expect(decide("yes", true, undefined, "bob")).rejects.toThrow(/assigned to ada/);
  await expect(decide("entry", true, { count: "many" })).rejects.toThrow(/does not fit the form/);
  await expect(decide("branch", true, { _options: ["z"] })).rejects.toThrow(/does not fit the form/);
  await decide("yes", true);
  await decide("no", false);
  await decide("entry", true, { count: 3 });
  await decide("branch", true, { _options: ["a", "c"] });
  stack.skipAhead(2 * HOUR_MS);

  const picture = await stack.finished(key);
  expect(statesOf(picture)).toMatchObject({
    shipped: "success",
    no: "success",
    not_shipped: "skipped",
    a: "success",
    b: "skipped",
    c: "success",
    late: "failed",
  });
  expect(picture.tasks).toMatchObject({
    yes: {
      attempts: 1,
      output: {
        chosen_options: ["Approve"],
        responded_by_user: { id: "7", name: "ada" },
        responded_at: expect.any(Date),
      },
    },
    entry: { output: { chosen_options: ["OK"], params_input: { count: 3, word: "hi" } } },
    defaults: { output: { chosen_options: ["y"], responded_by_user: null } },
  });
  expect(statesOf(await stack.finished(times))).toEqual({ resumes: "success", ends: "success", starts: "success" });
});
