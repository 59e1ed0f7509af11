import { expect } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

/** Kills `zonda dev` with two runs under way and one queued, and starts it again. */
export async function expectToSurviveKill(env: NodeJS.ProcessEnv): Promise<void> {
  await using project = await Project.create(
    {
      "ledger.txt": "",
      "dags/work.ts": dagFile(
        "work",
        `const first = d.task("first", ({ runId }) => { note(runId + " first"); return 20; });
         const policy = { retries: 1, retryDelay: "1ms", queue: "old" };
         d.task("held", { input: first.output, ...policy }, async ({ runId, input }) => { note(runId + " held"); await gate("go"); return input + 1; });`,
      ),
      "dags/once.ts": dagFile(
        "once",
        `d.task("held", async ({ runId }) => { note(runId + " held"); await gate("go"); });`,
        "{ maxActiveRuns: 1 }",
      ),
    },
    env,
  );
  const ledger = async (): Promise<string[]> => (await project.read("ledger.txt")).trim().split("\n").sort();
  const dev = await project.dev();
  await Promise.all([project.run("trigger", "work", "--run-id", "a"), project.run("trigger", "once", "--run-id", "b")]);
  await expect.poll(ledger).toEqual(["a first", "a held", "b held"]);

  const refused = await project.run("dev", "--port", "0");
  expect(refused.code).toBe(1);
  expect((await project.run("trigger", "once", "--run-id", "c")).code).toBe(0);
  await dev.stop("SIGKILL");

  // The run keeps its own code, and its queue is still served.
  await project.write({ "dags/work.ts": dagFile("work", `d.task("new", () => {});`) });
  const restarted = await project.dev();
  await project.write({ go: "" });
  for (const ending of ["work succeeded", "once failed", "once succeeded"]) await restarted.prints(ending);

  expect((await project.json("runs", "show", "work", "a")).json).toMatchObject({
    tasks: [
      { taskId: "first", attempts: 1, output: 20 },
      { taskId: "held", attempts: 2, output: 21 },
    ],
  });
  expect(await ledger()).toEqual(["a first", "a held", "a held", "b held", "c held"]);
  expect((await restarted.stop()).code).toBe(0);
}
