import { LIMITS } from "@zonda/core/limits";
import { RUN_ITSELF } from "@zonda/core/runs";
import { readHookFailuresOfRun, type StoredHookFailure } from "@zonda/engine/runs";
import { counted } from "../limits.ts";
import { builder } from "./builder.ts";
import { FailureType } from "./failure.ts";
import { mapIndexField } from "./instance.ts";
import { DagRunType } from "./run.ts";

const HookFailureType = builder.objectRef<StoredHookFailure>("HookFailure").implement({
  description: "A notifier, or the cancel hook of a wait, that has failed and has not succeeded since.",
  fields: (t) => ({
    id: t.exposeID("id", { description: "The same through its retries." }),
    hook: t.exposeString("hook", { description: "onSuccess, onFailure, onRetry, onSlaMiss or cancel." }),
    taskId: t.string({
      nullable: true,
      description: "Its task. Null for a notifier of the DAG.",
      resolve: ({ taskId }) => (taskId === RUN_ITSELF ? null : taskId),
    }),
    mapIndex: t.int({ ...mapIndexField, description: "Its element, if the task is mapped." }),
    attempt: t.exposeInt("attempt", { description: "The attempt in whose log it printed. 0 for the run's own log." }),
    tries: t.exposeInt("tries", { description: "How many times it has failed." }),
    failure: t.expose("failure", { type: FailureType, description: "Why it failed the last time." }),
    failedAt: t.expose("failedAt", { type: "DateTime", description: "When that was." }),
    retryAt: t.expose("retryAt", {
      type: "DateTime",
      nullable: true,
      description: "When it is called again. Null once it has been given up.",
    }),
  }),
});

builder.objectFields(DagRunType, (t) => ({
  hookFailures: t.field({
    type: [HookFailureType],
    description: `Its notifiers and cancel hooks that have failed: the first ${LIMITS.shownHookFailures}, beginning with the DAG's own.`,
    complexity: { multiplier: 4 },
    resolve: async ({ key }, _, { session }) =>
      counted(session, await readHookFailuresOfRun(session, key), 2 * LIMITS.failureChars),
  }),
  hookFailureCount: t.int({
    description: "How many of its notifiers and cancel hooks have failed, and have not succeeded since.",
    resolve: async ({ key }, _, { session }) => (await readHookFailuresOfRun(session, key))[0]?.total ?? 0,
  }),
}));
