import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const faults = [
  ["non-error", `{}, () => { throw { code: 42 }; }`, /code: 42/],
  ["exit", `{}, () => process.exit(7)`, /process\.exit\(7\)/],
  ["spin", `{ timeout: "300ms" }, () => { for (;;); }`, /timed out after 300ms/],
  ["memory", `{}, () => { for (const all = []; ; ) all.push(new Array(1e6).fill(1.5)); }`, /memory/],
  ["unstorable", `{}, () => ({ callback() {} })`, /can't be stored.*callback/],
  ["too-large", `{}, () => "x".repeat(33 * 2 ** 20)`, /32 MiB/],
  ["endless-log", `{ timeout: "500ms" }, () => { for (;;) console.log("and on ".repeat(10)); }`, /timed out/],
];

const project = await Project.create(
  {
    ...Object.fromEntries(faults.map(([id, task]) => [`dags/${id}.ts`, dagFile(id, `d.task("it", ${task});`)])),
    "dags/child.ts": dagFile(
      "child",
      `d.task("it", () => void require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]));`,
    ),
    "dags/sound.ts": dagFile("sound", `d.task("it", () => "fine");`),
  },
  // Runners inherit this, so that one has little memory to exhaust.
  { NODE_OPTIONS: "--max-old-space-size=300" },
);
beforeAll(() => project.dev());
afterAll(() => project[Symbol.asyncDispose]());

test.each(faults)("%s fails its attempt, with the cause and the task's line", async (id, _, cause) => {
  const { code, stdout } = await project.run("trigger", id, "--wait");
  expect(code).toBe(1);
  expect(stdout).toMatch(cause);
  expect(stdout).toContain(`at ${join("dags", `${id}.ts`)}:2:`);
});

test("a process that a task leaves running does not fail it, and is named in its log", async () => {
  expect((await project.run("trigger", "child", "--run-id", "r", "--wait")).code).toBe(0);
  expect((await project.run("logs", "child", "r", "it")).stdout).toMatch(/\[zonda\] .*process/);
});

test("the worker goes on", async () => {
  expect((await project.json("trigger", "sound", "--wait")).json).toMatchObject({ tasks: [{ output: "fine" }] });
});
