// Users mark a task that can only fail, while it runs or is retried: in turn as a success, as skipped and as failed.
import { dag } from "zonda";
import { runOf } from "../ledger.ts";
import type { Part } from "./part.ts";
import { acknowledged, ofTask, taskOf } from "./queries.ts";

const STATES = ["success", "skipped", "failed"] as const;

export const marks: Part = {
  dags: ({ common, noted }) => [
    dag("marks", common, (d) => {
      const marked = d.task("marked", noted(800, { failures: Infinity }));
      d.task("follower", { after: [marked] }, noted(0));
    }),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      const state = STATES[turn % STATES.length] ?? "success";
      const run = await users.trigger("marks");
      await users.awaitStart(run, "marked");
      const markTask = { __args: { ...run, taskId: "marked", state }, state: true };
      await users.send({ action: "mark", ...run, tasks: ["marked"], detail: state }, (client, options) =>
        client.mutate({ markTask }, options),
      );
      await users.awaitEnd(run);
    }),

  checks: {
    *"an acknowledged mark stands, and decides what follows"(trial) {
      for (const { detail: mark, acknowledgedAt, ...run } of acknowledged(trial, "mark")) {
        const state = taskOf(trial, run, "marked")?.state;
        if (state !== mark) yield `${runOf(run)} was marked ${mark}, and is ${state}`;
        const attempts = ofTask(trial.attempts.values(), run, "marked");
        if (attempts.some(({ startedAt }) => startedAt.getTime() > acknowledgedAt))
          yield `${runOf(run)} was tried again after its mark`;
        const followed = ofTask(trial.attempts.values(), run, "follower").length > 0;
        if (followed !== (mark === "success"))
          yield `${runOf(run)} was marked ${mark}, and what follows ${followed ? "ran" : "never ran"}`;
      }
    },
  },
};
