import { expect, expectTypeOf, test } from "vitest";
import { z } from "zod";
import type { Context } from "../authoring/context.ts";
import { dag } from "../authoring/dag.ts";
import { defineOperator } from "../authoring/operators/define-operator.ts";
import { testDag } from "./test-dag.ts";

const oneTask = (body: (ctx: Context) => unknown) => dag("one", {}, (d) => void d.task("a", body));
const set = ({ state }: Context): Promise<void> => state.set("n", 1);

test("a test starts with a state and reports the last, with its types", async () => {
  const moves = oneTask(async ({ state }) => {
    const since = await state.get("since", { schema: z.date(), default: null });
    expectTypeOf(since).toEqualTypeOf<Date | null>();
    await state.set("since", new Date(Number(since) + 1));
    await state.set("gone", undefined);
    return [await state.get("gone"), await state.get("unset", { default: 5 })];
  });
  const { lastState, tasks } = await testDag(moves, { state: { since: new Date(1), gone: 1, kept: 2n } });
  expect(lastState).toEqual({ since: new Date(2), kept: 2n });
  expect(tasks.a?.output).toEqual([undefined, 5]);
});

test.each<[string, (ctx: Context) => unknown]>([
  ['The state "n" does not fit its schema', ({ state }) => state.get("n", { schema: z.string() })],
  ["larger than the limit of 64 KiB", ({ state }) => state.set("n", "x".repeat(70_000))],
  [`The state "n" can't be stored`, ({ state }) => state.set("n", () => {})],
  ["The name of a state", ({ state }) => state.set("", 1)],
])("refuses: %s", async (message, body) => {
  const { tasks, lastState } = await testDag(oneTask(body), { state: { n: 0 } });
  expect(tasks.a?.error?.message).toContain(message);
  expect(lastState).toEqual({ n: 0 });
});

test.each([
  ["a ready check", { check: (_, ctx) => set(ctx).then(() => true) }, undefined],
  ["a check that is not ready", { check: (_, ctx) => set(ctx).then(() => false) }, "set it in the check that is ready"],
  ["a job's start", { start: (_, ctx) => set(ctx), check: () => true }, "The start of a job can't set"],
])("a write in %s is stored, or else refused", async (_, methods, refusal) => {
  const operator = defineOperator({ kind: "waits", ...methods });
  const { tasks, lastState } = await testDag(dag("waits", {}, (d) => void d.task("a", operator({}))));
  expect(tasks.a?.error?.message).toEqual(refusal && expect.stringContaining(refusal));
  expect(lastState).toEqual(refusal ? {} : { n: 1 });
});

test("an operator under ctx.call writes for its task", async () => {
  const operator = defineOperator({ kind: "sets", run: (_, ctx) => set(ctx) });
  expect((await testDag(oneTask(({ call }) => call(operator({}))))).lastState).toEqual({ n: 1 });
});
