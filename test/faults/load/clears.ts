// Users clear the middle one of three tasks, with what is below it: in turn while it runs, and after its run has ended.
import { dag } from "zonda";
import { runOf } from "../ledger.ts";
import type { Part } from "./part.ts";
import { acknowledged, ofTask, runsOf, taskOf } from "./queries.ts";

export const clears: Part = {
  dags: ({ common, noted }) => [
    dag("clears", common, (d) => {
      const kept = d.task("kept", noted(0));
      const cleared = d.task("cleared", { after: [kept] }, noted(800));
      d.task("reader", { input: cleared.output }, (context) => noted(0)(context, context.input));
    }),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      const run = await users.trigger("clears");
      await (turn % 2 === 0 ? users.awaitStart(run, "cleared") : users.awaitEnd(run));
      await users.send({ action: "clear", ...run, tasks: ["cleared", "reader"] }, (client, options) =>
        client.clear("clears", { runId: run.runId, taskId: "cleared", downstream: true, ...options }),
      );
      await users.awaitEnd(run);
    }),

  checks: {
    *"an acknowledged clear runs its task again"(trial) {
      for (const { sentAt, ...run } of acknowledged(trial, "clear")) {
        const attempts = ofTask(trial.attempts.values(), run, "cleared");
        const ranAgain = attempts.some(({ startedAt }) => startedAt.getTime() >= sentAt);
        if (!ranAgain && taskOf(trial, run, "kept")?.state === "success") yield runOf(run);
      }
    },

    *"no result of what was cleared remains below it"(trial) {
      for (const run of runsOf(trial, "clears")) {
        const [cleared, reader] = [taskOf(trial, run, "cleared"), taskOf(trial, run, "reader")];
        if (reader?.state !== "success") continue;
        const saw = ofTask(trial.starts, run, "reader").find(({ attempt }) => attempt === reader.attempt)?.saw;
        if (saw !== cleared?.output) yield `${runOf(run)} read ${String(saw)}, not ${String(cleared?.output)}`;
      }
    },
  },
};
