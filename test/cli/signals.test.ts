import { setTimeout as sleep } from "node:timers/promises";
import { type ExpectStatic, test } from "vitest";
import { listProcesses } from "../../runner/src/child/leftovers/process-table.ts";
import { dagFile, Project, type Zonda } from "../support/cli.ts";

/** It and all that it has started, in whatever process group: what systemd finds in a service's control group. */
function treeOf({ process: { pid } }: Zonda): number[] {
  const all = listProcesses();
  const tree = [pid!];
  for (const parent of tree) tree.push(...all.filter((each) => each.parent === parent).map((each) => each.pid));
  return tree;
}

function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended.
    }
  }
}

const alive = (pids: number[]) => listProcesses().filter(({ pid }) => pids.includes(pid));
const script = (first: string): string =>
  `shell\`${first}; echo begun >> ledger.txt; until [ -e go ]; do sleep 0.1; done; echo done\``;

const WORK = dagFile(
  "work",
  `d.task("code", async () => { note("begun"); await gate("go"); return "done"; });
   d.task("deaf", ${script("trap '' TERM")});
   d.task("plain", ${script("true")});`,
).concat(`import { shell } from "zonda";`);

async function busyDev(project: Project, expect: ExpectStatic): Promise<Zonda> {
  await project.write({ "dags/work.ts": WORK, "ledger.txt": "" });
  const dev = await project.dev();
  await project.run("trigger", "work", "--run-id", "a");
  await expect.poll(() => project.read("ledger.txt")).toBe("begun\n".repeat(3));
  return dev;
}

test.concurrent("SIGTERM to every process drains, and ends only a task's own programs that obey it", async ({
  expect,
}) => {
  await using project = await Project.create();
  const dev = await busyDev(project, expect);
  signalAll(treeOf(dev), "SIGTERM");
  await dev.prints("Shutting down");
  await project.write({ go: "" });
  expect((await dev.exited).code).toBe(0);

  await project.dev();
  expect((await project.json("runs", "show", "work", "a")).json).toMatchObject({
    tasks: [
      { taskId: "code", state: "success", attempts: 1, output: "done" },
      { taskId: "deaf", state: "success", attempts: 1, output: "done" },
      { taskId: "plain", state: "failed" },
    ],
  });
  expect((await project.run("logs", "work", "a", "plain")).stdout).toContain("set KillMode=mixed");
});

test.concurrent.for(["SIGTERM", "SIGKILL"] as const)(
  "a %s after that leaves no process behind",
  async (second, { expect }) => {
    await using project = await Project.create();
    const dev = await busyDev(project, expect);
    const tree = treeOf(dev);
    signalAll(tree, "SIGTERM");
    await dev.prints("Shutting down");
    await (second === "SIGTERM" ? dev.stopAgain() : dev.stop(second));
    await expect.poll(() => alive(tree)).toEqual([]);
  },
);

test.concurrent("a sleep uses up neither a task's time-out nor its worker's lease", async ({ expect }) => {
  const body = `d.task("a", { timeout: "10s" }, async () => { note("begun"); await gate("go"); await new Promise((r) => setTimeout(r, 1500)); });`;
  await using project = await Project.create(
    { "dags/nap.ts": dagFile("nap", body), "ledger.txt": "" },
    { ZONDA_LEASE: "6s", ZONDA_CUT_OFF: "8s" },
  );
  const dev = await project.dev();
  await project.run("trigger", "nap");
  await expect.poll(() => project.read("ledger.txt")).toBe("begun\n");
  const tree = treeOf(dev);
  signalAll(tree, "SIGSTOP");
  await sleep(11_000);
  signalAll(tree, "SIGCONT");
  await project.write({ go: "" });
  await dev.prints(/nap (succeeded|failed)/);
  expect(dev.output).toContain("nap succeeded");
});
