import { expect, test } from "vitest";
import { decideApproval } from "../../engine/src/approvals/decide.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import type { Stack } from "../support/stack.ts";

const MINUTE = 60_000;

export function waitCases(stack: () => Stack): void {
  const path = (name: string): string => JSON.stringify(`${stack().root}/${name}`);
  /** Waiting, with no execution left. */
  const resting = (runKey: string): Promise<void> =>
    expect
      .poll(() => stack().engine.prisma.taskInstance.count({ where: { runKey, state: "waiting", executionId: null } }))
      .toBe(1);

  test("a sensor holds nothing between checks, and logs what they print but not its repeats", async () => {
    await stack().define(
      "sense",
      "{}",
      `d.task("a", zonda.sensor({ every: "1m" }, () => { const is = fs.existsSync(${path("gate-sense")}); console.log(is); return is && 0; }));`,
    );
    const key = await stack().trigger("sense");
    await resting(key);
    expect(await stack().engine.prisma.execution.count({ where: { runKey: key } })).toBe(0);
    expect(await stack().why(key, "a")).toMatchObject({
      kind: "check",
      message: expect.stringContaining("checks again at"),
    });
    expect(await stack().log(key, "a")).toBe("false\n");
    const instance = () => stack().engine.prisma.taskInstance.findFirstOrThrow({ where: { runKey: key, taskId: "a" } });
    const { revision } = await instance();
    stack().skipAhead(MINUTE);
    await expect.poll(async () => (await instance()).revision).toBeGreaterThan(revision);
    await resting(key);
    await stack().open("sense");
    stack().skipAhead(MINUTE);
    expect((await stack().finished(key)).tasks.a).toMatchObject({ state: "success", attempts: 1, output: 0 });
    expect(await stack().log(key, "a")).toBe("false\ntrue\n");
  });

  test("a sensor with retries left is not retried at its deadline", async () => {
    await stack().define(
      "deadline",
      "{ defaults: { retries: 3 } }",
      `d.task("fails", zonda.sensor({ timeout: "5m" }, () => false));
       d.task("skips", zonda.sensor({ timeout: "5m", onTimeout: "skip" }, () => false));`,
    );
    const key = await stack().trigger("deadline");
    stack().skipAhead(5 * MINUTE);
    expect((await stack().finished(key)).tasks).toMatchObject({
      fails: { state: "failed", attempts: 1, error: expect.stringContaining("deadline") },
      skips: { state: "skipped", attempts: 1 },
    });
  });

  test("a wait keeps its deadline through retries, and starts no job that would begin after it", async () => {
    await stack().define(
      "retried",
      `{ defaults: { retries: 3, retryDelay: "1h" } }`,
      `const check = (attempt) => { if (attempt === 1) throw new Error("A passing fault."); return false; };
       d.task("sensor", zonda.sensor({ timeout: "5m" }, ({ attempt }) => check(attempt)));
       d.task("job", zonda.defineOperator({ kind: "job", start() {}, check: () => check(1) })({}, { timeout: "5m" }));`,
    );
    const key = await stack().trigger("retried");
    await stack().reaches(key, "sensor", "up_for_retry");
    await stack().reaches(key, "job", "failed");
    stack().skipAhead(5 * MINUTE);
    expect((await stack().finished(key)).tasks).toMatchObject({
      sensor: { state: "failed", attempts: 2, error: expect.stringContaining("deadline") },
      job: { attempts: 1, error: "A passing fault." },
    });
  });

  test("an outside job is started once, whatever becomes of the worker, and is cancelled with its run", async () => {
    await stack().define(
      "outside",
      "{}",
      `const note = (text) => fs.appendFileSync(${path("outside")}, text + "\\n");
       const job = zonda.defineOperator({
         kind: "job",
         start: () => { note("start"); return { id: 7n }; },
         check: async (_, { handle, signal }) => { note("check " + handle.id); await gate("outside", signal); return false; },
         cancel: (_, { handle }) => note("cancel " + handle.id),
       });
       d.task("a", job({}));`,
    );
    const key = await stack().trigger("outside", { runId: "r" });
    await expect.poll(() => stack().lines("outside")).toEqual(["start", "check 7"]);
    const { id } = await stack().engine.prisma.execution.findFirstOrThrow({ where: { runKey: key } });
    await stack().engine.runs.submit(key, { type: "lost", executionId: id });
    await expect.poll(() => stack().lines("outside")).toEqual(["start", "check 7", "check 7"]);
    await stack().open("outside");
    await resting(key);
    await cancelRun(stack().engine, { dagId: "outside", runId: "r" }, "test");
    await expect.poll(() => stack().lines("outside")).toEqual(["start", "check 7", "check 7", "cancel 7"]);
    expect((await stack().picture(key)).tasks.a).toMatchObject({ state: "cancelled", attempts: 1 });
  });

  test("a wait for a time needs no worker", async () => {
    await stack().define("timed", `{ defaults: { queue: "nobody" } }`, `d.task("a", zonda.waitUntil("2h"));`);
    const key = await stack().trigger("timed");
    expect(await stack().why(key, "a")).toMatchObject({ kind: "time" });
    stack().skipAhead(120 * MINUTE);
    expect((await stack().finished(key)).state).toBe("success");
  });

  test("an approval checks its form, records who decided, and is decided once", async () => {
    await stack().define(
      "signed",
      "{}",
      `const form = z.object({ note: z.string().refine((note) => note !== "rude", "be kind"), copies: z.number().default(2) });
       d.task("a", zonda.approval({ prompt: "Publish?", form }));
       d.task("b", zonda.approval({ prompt: "Really?" }));`,
    );
    const key = await stack().trigger("signed", { runId: "r" });
    const decide = (taskId: string, approved: boolean, answer?: unknown): Promise<string> =>
      decideApproval(
        stack().engine,
        { dagId: "signed", runId: "r", taskId, mapIndex: -1, approved, answer },
        "release",
      );
    await decide("b", false);
    await expect(decide("b", true)).rejects.toThrow("already rejected by release");
    await expect(decide("a", true, {})).rejects.toThrow("note is required");
    await decide("a", true, { note: "rude" });
    await expect.poll(async () => (await stack().why(key, "a"))?.message).toContain("be kind");
    await decide("a", true, { note: "fine" });
    expect((await stack().finished(key)).tasks).toMatchObject({
      a: { output: { note: "fine", copies: 2 } },
      b: { state: "skipped" },
    });
    const { wait } = await stack().engine.prisma.taskInstance.findFirstOrThrow({ where: { runKey: key, taskId: "a" } });
    expect(wait).toMatchObject({ decision: { approved: true, by: "release" } });
  });
}
