import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create(
  {
    "dags/sales.ts": dagFile(
      "sales",
      `const login = d.task("login", { onSuccess: () => { throw new Error("no chat"); } }, () => ({ access_token: "0123456789abcdef" }));
       d.mapGroup("region", { over: ["eu", "us"] }, (g, region) =>
         g.task("load", { input: { region, login: login.output } }, ({ input, fail }) => input.region === "eu" || fail("bad row")));`,
      `{ onFailure: async ({ variable }) => { throw new Error("refused " + await variable("pager_token")); } }`,
    ),
  },
  { ZONDA_VAR_PAGER_TOKEN: "s3cret-value" },
);
let dev;
beforeAll(async () => {
  dev = await project.dev();
  await project.run("trigger", "sales", "--run-id", "march", "--wait");
});
afterAll(() => project[Symbol.asyncDispose]());

const PAGER = /\[zonda\] The onFailure notifier failed at sales\.ts:1:\d+\. Error: refused \*\*\*\n/;

test("a notifier that fails is warned of, and its cause is in the log that the warning names", async () => {
  await dev.prints(/The onFailure notifier failed\. See: zonda logs sales march\n/);
  await dev.prints(/The onSuccess notifier failed\. See: zonda logs sales march 'login' --attempt 1\n/);
  const [own, task, shown] = await Promise.all([
    project.run("logs", "sales", "march"),
    project.run("logs", "sales", "march", "login", "--attempt", "1"),
    project.run("runs", "show", "sales", "march"),
  ]);
  expect(own.stdout).toMatch(PAGER);
  expect(task.stdout).toContain("Error: no chat");
  expect(shown.stdout).toMatch(/Own log +zonda logs sales march/);
});

test("zonda run prints a notifier's failure", async () => {
  expect((await project.run("run", "dags/sales.ts")).stdout).toMatch(PAGER);
});

test.each([
  [["logs", "sales", "march", "region.load"], 'such as "region.load[1]", which failed'],
  [["logs", "sales", "march", "load"], 'Did you mean "region.load[0]"?'],
  [
    ["run", "dags/sales.ts", "--task", "region.load[1]", "--from-run", "march"],
    'from "login" in that run holds a secret',
  ],
])("%j says where to look", async (args, message) => {
  const { code, stdout, stderr } = await project.run(...args);
  expect(code).toBe(1);
  expect(stdout + stderr).toContain(message);
});
