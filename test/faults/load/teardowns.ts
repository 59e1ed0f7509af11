// A task between a setup and its teardown. Users cancel every other run while that task runs, and it is slow to stop.
import { dag } from "zonda";
import { attemptOf, runOf } from "../ledger.ts";
import type { Part } from "./part.ts";
import { acknowledged, keptLease, ofTask, runsOf, taskOf } from "./queries.ts";

export const teardowns: Part = {
  dags: ({ common, noted }) => [
    dag("teardowns", common, (d) => {
      const setup = d.task("setup", noted(200));
      const between = d.task("between", { after: [setup] }, noted(800, { ignoresSignal: true }));
      d.task("teardown", { teardownOf: setup, after: [between] }, noted(200));
    }),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      const run = await users.trigger("teardowns");
      if (turn % 2 === 0) {
        await users.awaitStart(run, "between");
        await users.cancel(run);
      }
      await users.awaitEnd(run);
    }),

  checks: {
    *"what was set up is torn down, and nothing else"(trial) {
      for (const run of runsOf(trial, "teardowns")) {
        const [setup, teardown] = ["setup", "teardown"].map((taskId) => taskOf(trial, run, taskId));
        const ran = (teardown?.attempt ?? 0) > 0 && teardown?.state !== "cancelled";
        if (ran !== (setup?.state === "success"))
          yield `${runOf(run)}: its setup is ${setup?.state}, and its teardown ${teardown?.state}`;
      }
    },

    *"a task runs only between its setup and its teardown"(trial) {
      for (const start of trial.starts.filter(({ taskId }) => taskId === "between")) {
        const setup = taskOf(trial, start, "setup");
        const made = ofTask(trial.starts, start, "setup").find(({ attempt }) => attempt === setup?.attempt);
        if ((made?.endedAt ?? Infinity) > start.at) yield `${attemptOf(start)} began before its setup had ended`;
        // A worker that was given up may run on until it finds out.
        const early = ofTask(trial.starts, start, "teardown").filter(({ at }) => at < start.aliveAt);
        if (early.some(({ at }) => keptLease(trial, start.worker, Math.min(at, start.at), start.aliveAt)))
          yield `${attemptOf(start)} ran beside its teardown`;
      }
    },

    *"an acknowledged cancel stands"(trial) {
      for (const run of acknowledged(trial, "cancel")) {
        const state = trial.runs.get(runOf(run))?.state;
        if (state !== "cancelled") yield `${runOf(run)} is ${state}`;
      }
    },
  },
};
