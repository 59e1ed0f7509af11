import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const project = await Project.create(
  {
    ".env": "\uFEFFGREETING=hello\r\nSHADOWED=file\r\nZONDA_DATABASE_URL=postgres://me:hunter2@db.invalid/x\r\n",
    "dags/values.ts": dagFile(
      "values",
      `const make = d.task("make", () => { console.log("making"); return { big: 2n ** 70n, day: new Date(0), set: new Set([1]) }; });
     d.task("facts", { after: [make] }, ({ ds, params }) => [ds, params.n, process.env.GREETING, process.env.SHADOWED, process.env.ZONDA_DATABASE_URL]);
     d.task("pid", () => process.pid);`,
      "{ params: z.object({ n: z.number().default(1).refine((n) => n !== 13, 'is unlucky') }), timezone: 'Asia/Tokyo' }",
    ),
    "dags/fails.ts": dagFile(
      "fails",
      `const bad = d.task("bad", { retries: 1, retryDelay: "1ms" }, () => { throw new RangeError("too \\x1b[2Jfar"); });
     d.task("below", { after: [bad] }, () => {});`,
    ),
    "dags/slow.ts": dagFile("slow", `d.task("wait", async () => { console.log("begun"); await gate("never"); });`),
    "dags/chatty.ts": dagFile(
      "chatty",
      `const talk = d.task("talk", async () => { console.log("first"); await gate("closed"); console.log("second"); });
     d.task("last", { after: [talk] }, () => note("ended"));`,
    ),
    "dags/two.ts": `import { dag } from "zonda";
    export const both = ["one", "other"].map((id) => dag(id, {}, (d) => void d.task("name", () => id)));`,
    "dags/many.ts": dagFile(
      "many",
      `for (const id of "abcdefg") d.task(id, ({ fail }) => fail("cause " + id));
     d.map("each", { over: [0, 1, 2, 3, 4, 5, 6, 7] }, ({ item, fail }) => item === 0 || fail("item " + item));
     d.map("none", { over: [] }, () => 1);`,
    ),
    "dags/broken.ts": "\nconst = 1;",
  },
  { SHADOWED: "shell" },
);
afterAll(() => project[Symbol.asyncDispose]());

test("--json prints the RunResult alone, from real runners that see .env, and stores nothing", async () => {
  const zonda = project.start("run", "dags/values.ts", "--params", '{"n": 2}', "--date", "4 March 2026", "--json");
  const { code, stdout, stderr } = await zonda.exited;
  const success = { mapIndex: null, state: "success", attempts: 1 };
  const result = JSON.parse(stdout);

  expect(code).toBe(0);
  expect(result).toEqual({
    dagId: "values",
    runId: expect.stringMatching(/^manual__/),
    state: "success",
    tasks: expect.arrayContaining([
      {
        taskId: "make",
        ...success,
        output: { big: "1180591620717411303424", day: "1970-01-01T00:00:00.000Z", set: [1] },
      },
      { taskId: "facts", ...success, output: ["2026-03-04", 2, "hello", "shell", null] },
      { taskId: "pid", ...success, output: expect.toSatisfy((pid) => pid > 0 && pid !== zonda.process.pid) },
    ]),
  });
  expect(stderr).toMatch(/^make +│ making$/m);
  expect(await readdir(project.root)).not.toContain(".zonda");
});

test("a failed run exits with 1, and names the cause and the line in plain text", async () => {
  const { code, stdout } = await project.run("run", "dags/fails.ts");
  expect(code).toBe(1);
  expect(stdout).toContain(`✗ bad failed, 2 times\n  RangeError: too far\n  at ${join("dags", "fails.ts")}:2:`);
  expect(stdout).toContain("below  upstream_failed");
  expect(stdout).not.toContain("\x1b");
});

test("every failed task has its cause shown, and a mapped task is one line with its first few", async () => {
  const { stderr, json } = await project.json("run", "dags/many.ts", "--concurrency", "2");
  expect(stderr.match(/cause \w/g)).toHaveLength(7);
  expect(stderr.match(/item \d/g)).toHaveLength(5);
  expect(stderr).toMatch(/^✗ each +failed .*7 failed, 1 success$/m);
  expect(stderr).toContain("and 2 more failed elements of each");
  expect(json.tasks.filter(({ taskId }) => taskId === "each").map(({ mapIndex }) => mapIndex)).toEqual([
    0, 1, 2, 3, 4, 5, 6, 7,
  ]);
  expect(json.tasks.at(-1)).toMatchObject({ taskId: "none", mapIndex: null, output: [] });
});

test("a file with several DAGs needs one named", async () => {
  expect(await project.run("run", "dags/two.ts")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("one, other"),
  });
  expect((await project.json("run", "dags/two.ts", "other")).json).toMatchObject({ tasks: [{ output: "other" }] });
});

test.each([
  [["dags/broken.ts"], `${join("dags", "broken.ts")}:2:7`],
  [["dags/values.ts", "--params", '{"n": "x"}'], /Wrong params for "values".*n\b.*number/],
  [["dags/values.ts", "--params", '{"n": 13}'], "is unlucky"],
  [["dags/values.ts", "--date", "03/04/2026"], "is ambiguous"],
])("%j runs no task", async (args, message) => {
  const { code, stdout, stderr } = await project.run("run", ...args);
  expect(code).toBe(1);
  expect(stdout + stderr).toMatch(message);
  expect(stdout).not.toContain("making");
});

test("Ctrl-C cancels", async () => {
  const zonda = project.start("run", "dags/slow.ts", "--json");
  await zonda.prints("begun");
  const { code, stdout } = await zonda.stop("SIGINT");
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ state: "cancelled", tasks: [{ state: "cancelled" }] });
});

test("a reader that goes away does not end the run", async () => {
  const zonda = project.start("run", "dags/chatty.ts");
  await zonda.prints("first");
  zonda.process.stdout.destroy();
  await project.write({ closed: "" });
  expect(await zonda.exited).toMatchObject({ code: 0, stderr: "" });
  expect(await project.read("ledger.txt")).toBe("ended\n");
});
