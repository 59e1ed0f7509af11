import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { python } from "zonda";
import { Stack } from "../support/stack.ts";
import { attempt, outputOf } from "./attempt.ts";

const file = "./fixtures/jobs.py";
const call = (name: string, input = {}) => python({ file, function: name, input });

test("JSON goes in and comes out exact, whatever the function prints", async () => {
  const input = {
    big: -(2n ** 80n) - 1n,
    price: 0.1 + 0.2,
    text: "é\0\n😀",
    rows: [null, true],
    long: "x".repeat(2 ** 20),
  };
  expect(await outputOf(call("echo", input))).toEqual(input);
  expect(await outputOf(call("echo", { day: new Date(0) }))).toEqual({ day: "1970-01-01T00:00:00.000Z" });
  expect(await outputOf(call("later"))).toBe(1);
});

test("what JSON can't hold is an error that names its place", async () => {
  await expect(outputOf(call("odd", { kind: "nan" }))).rejects.toThrow("The output['rows'][0] is nan");
  await expect(outputOf(call("odd", { kind: "date" }))).rejects.toThrow("is of type date");
  await expect(outputOf(call("odd", { kind: "key" }))).rejects.toThrow("has the key 1");
  await expect(outputOf(call("echo", { ids: new Set() }))).rejects.toThrow("input.ids must be a JSON value");
});

test("a file or a module runs as a script, or gives a function", async () => {
  const job = {
    args: ["a b", "-c"],
    input: { n: 1 },
    cwd: join(import.meta.dirname, "fixtures"),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  };
  expect(await outputOf(python({ file, ...job }))).toEqual([["a b", "-c"], { n: 1 }]);
  expect(await outputOf(python({ module: "jobs", ...job }))).toEqual([["a b", "-c"], { n: 1 }]);
  expect(await outputOf(python({ module: "os.path", function: "basename", input: { p: "/a/b" } }))).toBe("b");
  await expect(outputOf(call("absent"))).rejects.toThrow("has no attribute 'absent'");
});

test("an exit skips with 99, and otherwise fails a function that has not returned", async () => {
  expect((await attempt(call("leave", { code: 99 }))).state).toBe("skipped");
  await expect(outputOf(call("leave", { code: 3 }))).rejects.toThrow("exited with code 3");
  for (const hard of [false, true]) {
    await expect(outputOf(call("leave", { code: 0, hard }))).rejects.toThrow("before it had finished");
  }
});

test("it runs in the virtualenv or interpreter that is chosen", async () => {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "zonda python ")));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const virtualenv = join(cwd, "env");
  execFileSync("python3", ["-m", "venv", "--without-pip", virtualenv]);
  const where = (choice: object) => outputOf(python({ file, function: "where", cwd, env: { A: "a" }, ...choice }));
  expect(await where({ virtualenv })).toEqual([virtualenv, join(virtualenv, "bin"), cwd, "a"]);
  expect((await where({ interpreter: join(virtualenv, "bin", "python") }))[0]).toBe(virtualenv);
  await expect(where({ virtualenv: cwd })).rejects.toThrow("names no virtual environment");
  await expect(where({ interpreter: "no-such-python" })).rejects.toThrow("Can't start no-such-python");
});

test.each(["spawn", "forkserver", "fork"])("multiprocessing works with %s, from the stored file", async (method) => {
  await using stack = await Stack.start();
  const fixtures = join(import.meta.dirname, "fixtures");
  await stack.deploy({ "pools.py": readFileSync(join(fixtures, "pools.py"), "utf8") });
  const job = JSON.stringify({ input: { method, factor: 10 }, cwd: fixtures, env: { PYTHONDONTWRITEBYTECODE: "1" } });
  await stack.define(
    "d",
    "{}",
    `
    d.task("script", zonda.python({ file: "./pools.py", ...${job} }));
    d.task("function", zonda.python({ file: "./pools.py", function: "scaled", ...${job} }));
    d.task("module", zonda.python({ module: "pools", ...${job} }));
    d.task("child", zonda.python({ file: "./pools.py", function: "output_in_child", input: { method: "${method}" } }));`,
  );
  writeFileSync(join(stack.folder, "pools.py"), "raise Exception('a later version')");
  const runKey = await stack.trigger("d");
  const { tasks } = await stack.finished(runKey);
  const output = [10, 20, 30].map((value) => [value, "pools.py"]);
  expect(tasks).toMatchObject({ script: { output }, function: { output }, module: { output } });
  expect(tasks.child.error).toContain("zonda.output() was called in a child process");
  expect(await stack.log(runKey, "script")).toContain("scaling 3");
});

test("a thread that outlasts the script may give the output", async () => {
  expect(await outputOf(python({ file: "./fixtures/pools.py" }))).toBe("late");
});

test("mistakes in the options are load errors", () => {
  expect(() => python({ function: "a" })).toThrow("give either file or module");
  expect(() => python({ file: "./absent.py" })).toThrow("there is no file");
  expect(() => python({ file, interpreter: "a", virtualenv: "b" })).toThrow("give either interpreter or virtualenv");
});

test("on a worker it runs the stored file, a failure names its line, and a time-out ends it", async () => {
  await using stack = await Stack.start();
  const source =
    '\uFEFFimport time\r\ndef fail():\r\n    print("before")\r\n    raise ValueError("bad row")\r\ndef hang():\r\n    time.sleep(600)\r\n';
  await stack.deploy({ "my job.py": source });
  await stack.define(
    "d",
    "{}",
    `
    d.task("fail", zonda.python({ file: "./my job.py", function: "fail" }));
    d.task("hang", { timeout: "1s" }, zonda.python({ file: "./my job.py", function: "hang" }));`,
  );
  rmSync(join(stack.folder, "my job.py"));
  const runKey = await stack.trigger("d");
  const { tasks } = await stack.finished(runKey);
  expect(tasks.fail.error).toMatch(/^ValueError at .*my job\.py:4: bad row$/);
  expect(tasks.hang.state).toBe("failed");
  expect(await stack.log(runKey, "fail")).toMatch(
    /^before\nTraceback .*\n.*line 4, in fail\n +raise ValueError\("bad row"\)/,
  );
  const { failure } = await stack.engine.prisma.taskInstance.findFirstOrThrow({ where: { runKey, taskId: "fail" } });
  expect(failure.source).toMatchObject({ file: "my job.py", line: 4 });
});
