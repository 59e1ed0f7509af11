import type { MarkedState } from "@zonda/core/planner/events";
import { type Cleared, clear } from "@zonda/engine/commands/clear";
import { markRun, markTask } from "@zonda/engine/commands/mark";
import { findInstance } from "@zonda/engine/lookup";
import { counted } from "../reads/reader.ts";
import { readRun } from "../reads/runs.ts";
import {
  dagIdArgument,
  firstOf,
  given,
  instanceId,
  instanceNameArguments,
  runNameArguments,
  wholeList,
} from "./arguments.ts";
import { builder } from "./builder.ts";
import { mapIndexField, TaskInstanceType } from "./instance.ts";
import { DagRunType } from "./run.ts";
import { described, TaskStateEnum } from "./scalars.ts";

const ClearedInstanceType = builder.objectRef<Cleared>("ClearedInstance").implement({
  description: "A task instance that a clear runs again. A mapped task stands for all of its elements.",
  fields: (t) => ({
    dagId: t.exposeString("dagId", { description: "Its DAG: another one, if `clearWithIt` drew it in." }),
    runId: t.exposeString("runId", { description: "Its run." }),
    taskId: t.exposeString("taskId", { description: "The id of its task." }),
    mapIndex: t.int(mapIndexField),
    state: t.expose("state", { type: TaskStateEnum, description: "Where it stood before the clear." }),
  }),
});

const ClearType = builder.objectRef<{ cleared: Cleared[] }>("Clear").implement({
  description: "What a clear runs again.",
  fields: (t) => ({
    totalCount: t.int({ description: "How many task instances.", resolve: ({ cleared }) => cleared.length }),
    runCount: t.int({
      description: "In how many runs.",
      resolve: ({ cleared }) => new Set(cleared.map(({ runKey }) => runKey)).size,
    }),
    instances: t.field({
      type: [ClearedInstanceType],
      description: "The instances, run by run.",
      ...wholeList,
      resolve: ({ cleared }, { first }, { reader }) => counted(reader, firstOf(cleared, first), 200),
    }),
  }),
});

const clearArguments = builder.args((t) => ({
  ...dagIdArgument,
  runId: t.string({ description: "One run. With neither this nor a range, every run of the DAG." }),
  start: t.string({ description: "The first logical date, such as 2026-03-04, in the DAG's time zone." }),
  end: t.string({ description: "The last logical date. A bare day is included whole." }),
  taskId: t.string({ description: "One task. With neither this nor a pattern, every task." }),
  taskPattern: t.string({ description: "The tasks whose ids have a match for this regular expression (RE2)." }),
  mapIndex: t.int({ description: "Only this element of those tasks." }),
  downstream: t.boolean({ description: "Also everything below those tasks." }),
  onlyFailed: t.boolean({ description: "Only what is failed, upstream_failed or cancelled." }),
  keepVersion: t.boolean({ description: "Run the code that each run had, and not the latest." }),
}));

builder.queryField("clearPreview", (t) =>
  t.field({
    type: ClearType,
    description: "What `clear` would run again, from the same code. It changes nothing.",
    args: clearArguments,
    complexity: { field: 50_000 },
    resolve: async (_, args, { engine }) => ({
      cleared: await clear(engine, { ...given(args), dryRun: true }),
    }),
  }),
);

const MarkedStateEnum = builder.enumType("MarkedState", {
  description: "What something can be marked as.",
  values: described<MarkedState>(["success", "failed", "skipped"], {
    success: "As if it had succeeded, but with no output.",
    failed: "As if it had failed, but with no retry and no notifier.",
    skipped: "As if it had been skipped. Not for a run.",
  }),
});

const stateArgument = builder.args((t) => ({
  state: t.field({ type: MarkedStateEnum, required: true, description: "The state to give it." }),
}));

builder.mutationFields((t) => ({
  clear: t.field({
    type: ClearType,
    description: "Makes tasks run again, and stops those of them that are running. Earlier attempts stay readable.",
    args: clearArguments,
    resolve: async (_, args, { engine }) => ({ cleared: await clear(engine, given(args)) }),
  }),
  markTask: t.field({
    type: TaskInstanceType,
    description: "Ends a task in a state, stopping it if it runs. What had failed only because of it gets its turn.",
    args: { ...instanceNameArguments, ...stateArgument },
    async resolve(_, { state, ...name }, { engine, caller }) {
      const id = instanceId(name);
      const key = await markTask(engine, { ...name, ...id }, state, caller.name);
      return findInstance(engine.prisma, { key, runId: name.runId }, id);
    },
  }),
  markRun: t.field({
    type: DagRunType,
    description: "Ends a run in a state, once its teardowns have run. It stays so until it is cleared.",
    args: { ...runNameArguments, ...stateArgument },
    resolve: async (_, { state, ...name }, { engine, caller }) =>
      readRun(engine.prisma, await markRun(engine, name, state, caller.name)),
  }),
}));
