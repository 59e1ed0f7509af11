import { LIMITS } from "@zonda/core/limits";
import { expect, test } from "vitest";
import { cleanEvents } from "../../engine/src/events/event-cleaner.ts";
import { sendEvent } from "../../engine/src/events/send.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import type { Stack } from "../support/stack.ts";

const HOUR = 3_600_000;
const KEYED = `{ params: z.object({ key: z.string().default("k") }), maxActiveRuns: 50 }`;

/** No sweep comes in these, so each wait must be ended by a hint. */
export function eventCases(stack: () => Stack): void {
  const send = (name: string, data: unknown, more = {}) =>
    sendEvent(stack().engine, { name, key: "k", data, ...more }, "ada");
  /** A DAG whose one task, "a", waits for the event of the DAG's own name. */
  const define = (dagId: string, options = "", name = dagId) =>
    stack().define(dagId, KEYED, `d.task("a", zonda.waitForEvent("${name}", { key: d.params.key, ${options} }));`);
  const waiting = async (dagId: string, request = {}) => {
    const key = await stack().trigger(dagId, request);
    await stack().reaches(key, "a", "waiting");
    return key;
  };
  const outputOf = async (key: string, taskId = "a") => (await stack().finished(key)).tasks[taskId]?.output;
  const clearRun = (dagId: string, runId: string) => clear(stack().engine, { dagId, runId });

  test("an event ends every wait that is open for its key, and no later run of those DAGs", async () => {
    await define("open");
    await define("open_too", "", "open");
    const runs = [await waiting("open"), await waiting("open"), await waiting("open_too")];
    const other = await waiting("open", { params: { key: "other" } });
    expect(await stack().engine.prisma.execution.count()).toBe(0);
    expect(await stack().why(other, "a")).toEqual({
      kind: "event",
      message: expect.stringMatching(/^It waits for the event "open" with the key "other"\. It gives up at/),
    });
    await send("open", { at: new Date(0) });
    for (const key of runs) expect(await outputOf(key)).toEqual({ at: new Date(0) });

    const next = await waiting("open");
    await send("open", 2);
    expect(await outputOf(next)).toBe(2);
    expect((await stack().picture(other)).tasks.a?.state).toBe("waiting");
  });

  test("early events go one to a run, in order, to each DAG, and a clear gets the same one", async () => {
    await define("early");
    await define("early_too", "", "early");
    for (const data of [1, 2, 3]) await send("early", data);
    const first = await stack().trigger("early", { runId: "first" });
    expect(await outputOf(first)).toBe(1);
    expect(await outputOf(await stack().trigger("early"))).toBe(2);
    expect(await outputOf(await stack().trigger("early_too"))).toBe(1);
    await clearRun("early", "first");
    expect((await stack().finished(first)).tasks.a).toMatchObject({ attempts: 2, output: 1 });
    expect(await outputOf(await stack().trigger("early"))).toBe(3);
  });

  test("in one run, tasks side by side share an event, and one below them needs another", async () => {
    await stack().define(
      "twice",
      "{}",
      `const wait = () => zonda.waitForEvent("twice", { key: "k" });
       const each = d.map("each", { over: [0, 1], operator: wait });
       d.task("beside", wait());
       d.task("below", { after: [d.task("between", { after: [each] }, () => {})] }, wait());`,
    );
    await send("twice", 1);
    const key = await stack().trigger("twice");
    await stack().reaches(key, "below", "waiting");
    await send("twice", 2);
    expect((await stack().finished(key)).tasks).toMatchObject({
      "each[0]": { output: 1 },
      "each[1]": { output: 1 },
      beside: { output: 1 },
      below: { output: 2 },
    });
  });

  test("no event is lost that is sent as its wait begins", async () => {
    await define("race");
    const sender = await stack().addEngine();
    const keys = Array.from({ length: 20 }, (_, index) => `k${index}`);
    const outputs = keys.map(async (key, index) => {
      const run = await stack().trigger("race", { params: { key } });
      if (index % 2) await stack().until(run, ({ tasks }) => tasks.a?.attempts === 1);
      await sendEvent(sender, { name: "race", key, data: key }, "ada");
      return outputOf(run);
    });
    expect(await Promise.all(outputs)).toEqual(keys);
  });

  test("a refused event is noted and blocks no other, and a better schema gets it after a clear", async () => {
    await define("picky", "schema: z.object({ n: z.number() }).transform(({ n }) => n * 2)");
    await send("picky", { n: "early" }, { id: "bad1" });
    const one = await waiting("picky");
    const runs = [one, await waiting("picky")];
    const note = async () => (await stack().why(one, "a"))?.message;
    expect(await note()).toMatch(/The schema refused the event "bad1": n: .*expected number/);
    await send("picky", { n: "late" }, { id: "bad2" });
    await expect.poll(note).toContain('"bad2"');
    await send("picky", null);
    await send("picky", { n: 4 });
    for (const key of runs) expect(await outputOf(key)).toBe(8);

    const third = await waiting("picky", { runId: "three" });
    await define("picky", "schema: z.object({ n: z.string() })");
    await clearRun("picky", "three");
    expect(await outputOf(third)).toEqual({ n: "early" });
  });

  test("an event that comes while a check is under way is not missed, and a retry keeps its event", async () => {
    await stack().define(
      "slow",
      `{ defaults: { retries: 1, retryDelay: "0s" } }`,
      `const mark = ${JSON.stringify(`${stack().root}/thrown`)};
       const schema = z.string().refine(async (text) => {
         if (text === "bad") { fs.writeFileSync(mark + "-began", "yes"); await gate("slow"); return false; }
         if (!fs.existsSync(mark)) { fs.writeFileSync(mark, ""); throw new Error("A passing fault."); }
         return true;
       });
       d.task("a", zonda.waitForEvent("slow", { key: "k", schema }));`,
    );
    const key = await waiting("slow");
    await send("slow", "bad");
    await expect.poll(() => stack().lines("thrown-began")).toEqual(["yes"]);
    await send("slow", "good");
    await send("slow", "later");
    await stack().open("slow");
    expect((await stack().finished(key)).tasks.a).toMatchObject({ attempts: 2, output: "good" });
  });

  test("an id counts once, also when it is sent many times at once", async () => {
    const sent = await Promise.all([1, 2, 3, 4].map(() => send("once", { n: 1 }, { id: "x" })));
    expect(new Set(sent.map(({ uid }) => uid)).size).toBe(1);
    await expect(send("once", { n: 2 }, { id: "x" })).rejects.toThrow("already been sent, with other data");
    await expect(send("once", { n: 1 }, { id: "x", key: "j" })).rejects.toThrow("with another key");
    expect(await stack().engine.prisma.event.count({ where: { name: "once" } })).toBe(1);
  });

  test("a cancelled wait uses no event, and a key that comes to nothing fails its task", async () => {
    await define("gone");
    const key = await waiting("gone", { runId: "r" });
    await cancelRun(stack().engine, { dagId: "gone", runId: "r" }, "ada");
    await stack().finished(key);
    await send("gone", 1);
    expect(await outputOf(await stack().trigger("gone"))).toBe(1);

    await stack().define(
      "keyless",
      "{}",
      `d.task("a", zonda.waitForEvent("gone", { key: d.task("k", () => {}).output }));`,
    );
    expect((await stack().run("keyless")).tasks.a?.error).toContain("the key must be a string or a number");
  });

  test("a wait times out with its last refusal, and ignores what was sent before its lookback", async () => {
    await define("late", `timeout: "1h", lookback: "1h", schema: z.number()`);
    await send("late", 1);
    stack().skipAhead(2 * HOUR);
    await send("late", "text", { id: "bad" });
    const key = await waiting("late", { runId: "r" });
    stack().skipAhead(HOUR);
    expect((await stack().finished(key)).tasks.a?.error).toMatch(
      /^It had no event "late" with the key "k" by its deadline, .* The schema refused the event "bad"/,
    );
    await send("late", 2);
    await clearRun("late", "r");
    expect(await outputOf(key)).toBe(2);
  });

  test("old events are deleted, but for those that a stored run took, which stay used when that run goes", async () => {
    const { prisma } = stack().engine;
    const left = async () => {
      for await (const _ of cleanEvents(stack().engine));
      return (await prisma.event.findMany({ where: { name: "old" }, orderBy: { id: "asc" } })).map(({ id }) => id);
    };
    await define("old");
    await send("old", 1, { id: "taken" });
    await send("old", 2, { id: "cleaned", key: "c" });
    await send("old", 3, { id: "unused", key: "j" });
    await stack().run("old");
    const cleaned = await stack().trigger("old", { params: { key: "c" } });
    await stack().finished(cleaned);
    await prisma.dagRun.delete({ where: { key: cleaned } });
    await waiting("old", { params: { key: "c" } });
    expect(await left()).toEqual(["cleaned", "taken", "unused"]);
    stack().skipAhead(LIMITS.eventKeptMs + HOUR);
    await expect.poll(left).toEqual(["taken"]);
  });
}
