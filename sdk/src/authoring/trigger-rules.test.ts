import { expect, test } from "vitest";
import { type Builder, dag, type Task, type TaskState, type TriggerRule } from "../index.ts";
import { testDag } from "../testing/test-dag.ts";

const upstreamThat = {
  succeeds: (d, id) => d.task(id, () => id),
  fails: (d, id) => d.task(id, ({ fail }) => fail("broken")),
  skips: (d, id) => d.task(id, ({ skip }) => skip()),
  isCutOff: (d, id) => d.task(id, { after: [d.task(`before_${id}`, ({ fail }) => fail("broken"))] }, () => id),
} satisfies Record<string, (d: Builder<{}>, id: string) => Task<string>>;

const PAIRS = [
  ["succeeds", "succeeds"],
  ["succeeds", "fails"],
  ["succeeds", "skips"],
  ["fails", "fails"],
  ["fails", "skips"],
  ["skips", "skips"],
  ["isCutOff", "isCutOff"],
] as const;

const [RUNS, SKIP, CUT] = ["success", "skipped", "upstream_failed"] as const;
/** One state for each of the pairs above. */
const EXPECTED: Record<TriggerRule, TaskState[]> = {
  all_success: [RUNS, CUT, SKIP, CUT, CUT, SKIP, CUT],
  all_failed: [SKIP, SKIP, SKIP, RUNS, SKIP, SKIP, RUNS],
  all_done: [RUNS, RUNS, RUNS, RUNS, RUNS, RUNS, RUNS],
  all_done_min_one_success: [RUNS, RUNS, SKIP, CUT, SKIP, SKIP, CUT],
  all_skipped: [SKIP, SKIP, SKIP, SKIP, SKIP, RUNS, SKIP],
  one_success: [RUNS, RUNS, RUNS, CUT, CUT, SKIP, CUT],
  one_failed: [SKIP, RUNS, SKIP, RUNS, RUNS, SKIP, RUNS],
  one_done: [RUNS, RUNS, RUNS, RUNS, RUNS, SKIP, SKIP],
  none_failed: [RUNS, CUT, RUNS, CUT, CUT, RUNS, CUT],
  none_failed_min_one_success: [RUNS, CUT, RUNS, CUT, CUT, SKIP, CUT],
  none_skipped: [RUNS, RUNS, SKIP, RUNS, SKIP, SKIP, RUNS],
  always: [RUNS, RUNS, RUNS, RUNS, RUNS, RUNS, RUNS],
};

test.each(Object.keys(EXPECTED) as TriggerRule[])("%s", async (triggerRule) => {
  const runs = PAIRS.map(([a, b]) =>
    testDag(
      dag("d", {}, (d) =>
        d.task("join", { after: [upstreamThat[a](d, "a"), upstreamThat[b](d, "b")], triggerRule }, () => "ran"),
      ),
    ),
  );
  const joins = (await Promise.all(runs)).map(({ tasks }) => tasks.join);
  expect(joins.map(({ state }) => state)).toEqual(EXPECTED[triggerRule]);
  expect(joins.map(({ output }) => output === "ran")).toEqual(EXPECTED[triggerRule].map((state) => state === RUNS));
});

test("an upstream that left no output reads as undefined, and its failure still fails the run", async () => {
  const tidy = dag("d", {}, (d) => {
    const outputs = Object.entries(upstreamThat).map(([id, add]) => add(d, id).output);
    d.task("tidy", { input: outputs, triggerRule: "all_done" }, ({ input }) => input);
  });
  expect(await testDag(tidy)).toMatchObject({
    state: "failed",
    tasks: { tidy: { state: "success", output: ["succeeds", undefined, undefined, undefined] } },
  });
});

test("one_success does not wait for the other upstream tasks", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const racing = dag("d", {}, (d) => {
    d.task(
      "first",
      { after: [d.task("slow", () => released), d.task("quick", () => 1)], triggerRule: "one_success" },
      () => release(),
    );
  });
  expect((await testDag(racing)).state).toBe("success");
});
