import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { FALLBACK, Tasks } from "../fixtures/tasks.ts";

/** A zombie is not, and only `ps` tells one apart. */
function isRunning(pid: unknown) {
  expect(Number(pid)).toBeGreaterThan(1);
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(Number(pid))], { encoding: "utf8" }).stdout);
}

const IN_BODY = { file: "a.ts", line: 5 };

describe.concurrent("a fault fails its attempt, and the pool goes on", () => {
  test.for([
    ["throw { code: 7 }", /code: 7/, { file: "a.ts", line: 4 }],
    ["Promise.reject(new Error('lost'))", /^Unhandled rejection: lost/, IN_BODY],
    ["setTimeout(() => { throw new Error('late') }); await sleep(9e4)", /^Uncaught exception: late/, IN_BODY],
    ["process.exit(3)", /process\.exit\(3\)/, IN_BODY],
    ["await new Promise(() => {})", /never settle/, FALLBACK],
    ["process.kill(process.pid, 'SIGKILL')", /killed by SIGKILL/, FALLBACK],
    ["for (const all = []; ; ) all.push(new Array(1e5).fill(1))", /out of memory/, FALLBACK],
  ] as const)("%s", async ([code, message, source], { expect }) => {
    await using tasks = new Tasks({}, { NODE_OPTIONS: "--max-old-space-size=64" });
    const { failure, log } = await tasks.run(`async () => { console.log("before");\n${code} }`);
    expect(failure).toMatchObject({ message: expect.stringMatching(message), source });
    expect(log).toMatch(/^before\n/);
    expect(await tasks.run("() => 1")).toMatchObject({ output: 1, log: "" });
  });

  test.for([
    "spawn('sleep', ['90']).pid",
    "(c => (c.unref(), c.pid))(spawn('sleep', ['90'], { detached: true, stdio: 'ignore' }))",
    "String(execSync('sleep 90 >/dev/null 2>&1 & echo $!'))",
  ])("%s does not outlive a task that fails", async (code, { expect }) => {
    await using tasks = new Tasks();
    const { log } = await tasks.run(`() => { console.log(${code}); throw new Error("no") }`);
    await expect.poll(() => isRunning(log.split("\n")[0])).toBe(false);
    expect(log).toMatch(/cut off what was still open there: .*a process/);
  });

  test("spinning is killed at its time-out, and its line is named", async ({ expect }) => {
    await using tasks = new Tasks();
    const { failure, log } = await tasks.run("() => { console.log(process.pid);\nfor (;;) {} }", { timeoutMs: 1000 });
    expect(failure).toMatchObject({
      name: "TimeoutError",
      message: expect.stringMatching(/after 1s.*killed/),
      source: IN_BODY,
    });
    expect(log).toMatch(/^\d+\n$/);
    expect(isRunning(log)).toBe(false);
  });

  test("printing without end is killed at its time-out", async ({ expect }) => {
    await using tasks = new Tasks();
    const { failure, log } = await tasks.run("() => { for (;;) console.log('again') }", { timeoutMs: 1000 });
    expect(failure?.name).toBe("TimeoutError");
    expect(log.replaceAll("again\n", "")).toBe("");
  });
});

test("an abort reaches ctx.signal, and the task may tidy up but not succeed", async () => {
  await using tasks = new Tasks();
  const abort = new AbortController();
  const { failure, log } = await tasks.run(
    `async ({ signal }) => {
      console.log(process.pid);
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      await sleep(5); console.log(signal.reason.message);
    }`,
    { signal: abort.signal, onLog: () => abort.abort(new Error("It was cancelled.")) },
  );
  const [pid, said] = log.split("\n");
  expect([said, failure?.message, isRunning(pid)]).toEqual(["It was cancelled.", "It was cancelled.", false]);
});

test("a call that is aborted already does not begin", async () => {
  await using tasks = new Tasks();
  const result = await tasks.run("() => console.log('ran')", { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ failure: { name: "AbortError" }, log: "" });
});

test("a time-out longer than a timer can hold does not fire at once", async () => {
  await using tasks = new Tasks();
  expect((await tasks.run("() => sleep(20)", { timeoutMs: 2 ** 32 })).type).toBe("success");
});

test("a bundle that cannot be fetched fails the call", async () => {
  await using tasks = new Tasks();
  expect((await tasks.run({ hash: "none" })).failure?.message).toMatch(/could not be fetched.*no such bundle/);
});

test("closing the pool ends a call that is under way", async () => {
  await using tasks = new Tasks();
  const { type, log } = await tasks.run("() => { console.log(process.pid); for (;;) {} }", {
    onLog: () => void tasks.pool.close(),
  });
  expect([type, isRunning(log)]).toEqual(["failure", false]);
});

test("a busy runner and its children ignore the worker's Ctrl-C, and die when it is killed", async () => {
  const script = fileURLToPath(new URL("../fixtures/busy-worker.ts", import.meta.url));
  const worker = spawn(process.execPath, ["--import", "tsx", script], {
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const nextLine = async () => String(await once(worker.stdout, "data"));
  try {
    const { pids, project } = JSON.parse(await nextLine());
    rmSync(project, { recursive: true });
    process.kill(-worker.pid!, "SIGINT");
    expect(await nextLine()).toBe("interrupted\n");
    expect(pids.map(isRunning)).toEqual([true, true, true]);
    worker.kill("SIGKILL");
    await expect.poll(() => pids.map(isRunning)).toEqual([false, false, false]);
  } finally {
    worker.kill("SIGKILL");
  }
});
