import { expect, test } from "vitest";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { type Builder, dag } from "../index.ts";
import { manifestOf } from "./manifest.ts";

const options = { rules: "airflow" } as const;
const run = (build: (d: Builder<{}>) => unknown) => runDag(build, { options });

test("a run is as its last tasks are", async () => {
  const { state } = await run((d) => d.task("tidy", { after: [d.task("work", broken)], triggerRule: "all_done" }));
  expect(state).toBe("success");
});

test("a branch skips what it did not choose under any rule, but not a join below what it did", async () => {
  const { states } = await run((d) => {
    const pick = d.task("pick", (): string => "a");
    const a = d.task("a", { after: [pick.is("a")] });
    d.task("b", { after: [pick.is("b")], triggerRule: "all_done" });
    d.task("join", { after: [a, pick.is("join")] });
  });
  expect(states).toEqual({ pick: "success", a: "success", b: "skipped", join: "success" });
});

test("an empty map is skipped, and one with a failure gives the rest", async () => {
  const { states, outputs } = await run((d) => {
    const none = d.map("none", { over: d.task("list", (): number[] => []).output }, ({ item }) => item);
    d.task("report", { after: [none] });
    const some = d.map("some", { over: [1, 2, 3] }, ({ item }) => (item === 2 ? broken() : item));
    d.task("rest", { input: some.output, triggerRule: "all_done" }, ({ input }) => input);
  });
  expect([states.none, states.report, outputs.rest]).toEqual(["skipped", "skipped", [1, 3]]);
});

test("an edge may leave one task of a mapped group, and come back", async () => {
  const { states } = await run((d) => {
    const between = d.task("between");
    d.mapGroup("g", { over: d.task("list", () => [1, 2]).output }, (g) => {
      const [first, last] = [g.task("first", () => 1), g.task("last", broken)];
      d.chain(first, between, last);
      return last;
    });
  });
  expect(states).toMatchObject({ between: "success", "g.last[0]": "failed", "g.last[1]": "failed" });
});

test.each([false, true])("a teardown runs if one setup succeeded, with failsRun %s", async (failsRun) => {
  const { state, states } = await run((d) => {
    const setups = [d.task("up", { role: "setup" }), d.task("other", { role: "setup" }, ({ skip }) => skip())];
    d.task("down", { role: "teardown", failsRun, after: [...setups, d.task("job", { after: setups })] }, broken);
  });
  expect([states.job, states.down, state]).toEqual(["skipped", "failed", failsRun ? "failed" : "success"]);
});

test("a run outside a task's dates leaves it out, and fails if another needs it", async () => {
  const dates = { end: "2001-01-01" };
  expect(await run((d) => d.task("old", { dates }))).toMatchObject({ state: "success", states: { old: "skipped" } });
  expect((await run((d) => d.task("next", { after: [d.task("old", { dates })] }))).state).toBe("failed");
});

test.each<[RegExp, boolean, (d: Builder<{}>) => unknown]>([
  [/role needs rules: "airflow"/, false, (d) => d.task("a", { role: "setup" })],
  [/in place of teardownOf/, true, (d) => d.task("b", { teardownOf: d.task("a") })],
  [/failsRun needs role/, true, (d) => d.task("a", { failsRun: true })],
  [/can't have a triggerRule/, true, (d) => d.task("a", { role: "teardown", triggerRule: "one_done" })],
  [/Write optional/, true, (d) => d.task("b", { role: "teardown", input: d.task("a", () => 1).output }, () => {})],
])("it refuses at load: %s", (message, hasRules, build) => {
  expect(() => manifestOf(dag("d", hasRules ? options : {}, (d) => void build(d)))).toThrow(message);
});
