// What must compile, and what must not. tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { dag, type RunState, type TaskState } from "zonda";
import { createClient, type RunResult } from "zonda/client";

const orders = dag("orders", { params: z.object({ region: z.enum(["eu", "us"]).default("eu") }) }, () => {});
const needs = dag("needs", { params: z.object({ table: z.string() }) }, () => {});
const client = createClient();

const run = await client.trigger(orders, { params: { region: "us" } });
for await (const change of run.watch()) {
  expectTypeOf(change).toEqualTypeOf<{ taskId: string; mapIndex: number | null; state: TaskState }>();
}
expectTypeOf(await run.wait()).toEqualTypeOf<RunResult<undefined>>();
await client.trigger(orders);
await client.trigger("orders");
await client.trigger("orders", { params: { anything: new Date() }, runId: "a", logicalDate: "2026-03-04" });
await client.trigger(needs, { params: { table: "t" } });
// @ts-expect-error no such region
await client.trigger(orders, { params: { region: "asia" } });
// @ts-expect-error required params
await client.trigger(needs);
// @ts-expect-error required params
await client.trigger(needs, { runId: "a" });
// @ts-expect-error params go in { params }
await client.trigger(orders, { region: "us" });

const march = { start: "2026-03-01", end: new Date() };
await client.startBackfill(orders, march);
await client.startBackfill("orders", march);
await client.previewBackfill(needs, { ...march, params: { table: "t" } });
// @ts-expect-error required params
await client.startBackfill(needs, march);
// @ts-expect-error no such region
await client.startBackfill(orders, { ...march, params: { region: "asia" } });
// @ts-expect-error only a task can be skipped
await run.mark("skipped");

const { runs } = await client.query({
  runs: {
    __args: { first: 5, filter: { states: ["failed"] } },
    nodes: { state: true, endedAt: true, params: { json: true }, failure: { message: true } },
  },
});
for (const node of runs.nodes) {
  expectTypeOf(node.state).toEqualTypeOf<RunState>();
  expectTypeOf(node.endedAt).toEqualTypeOf<string | null>();
  expectTypeOf(node.params.json).toBeUnknown();
  expectTypeOf(node.failure?.message).toEqualTypeOf<string | undefined>();
  // @ts-expect-error not selected
  node.runId;
  // @ts-expect-error not selected
  node.failure?.stack;
}
const { dags } = await client.query({ dags: { nodes: { runs: { totalCount: true } } } });
expectTypeOf(dags.nodes.map(({ runs }) => runs.totalCount)).toEqualTypeOf<number[]>();
client.subscribe({ changes: { __args: { subjects: ["pools"] }, changed: true } });
// @ts-expect-error no such field
client.query({ runs: { nodes: { state: true, stat: true } } });
// @ts-expect-error no such argument
client.query({ runs: { __args: { first: 1, frist: 1 }, totalCount: true } });
// @ts-expect-error no such state
client.query({ runs: { __args: { filter: { states: ["succes"] } }, totalCount: true } });
// @ts-expect-error a required argument
client.query({ dag: { id: true } });

const made = await client.mutate({
  triggerRun: { __args: { dagId: "a", params: { any: [{ json: 1 }] } }, runId: true },
});
expectTypeOf(made.triggerRun.runId).toBeString();

for await (const { runUpdates } of client.subscribe({
  runUpdates: { __args: { dagId: "a", runId: "b" }, run: { state: true }, taskInstances: { state: true } },
})) {
  expectTypeOf(runUpdates.run?.state).toEqualTypeOf<RunState | undefined>();
  expectTypeOf(runUpdates.taskInstances.map(({ state }) => state)).toEqualTypeOf<TaskState[]>();
}
