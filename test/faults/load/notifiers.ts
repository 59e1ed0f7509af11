// Notifiers of a task that is retried and then succeeds, of one that fails, and of their run.
import { dag } from "zonda";
import type { Trial } from "../evidence.ts";
import { runOf, type Start } from "../ledger.ts";
import type { Part } from "./part.ts";
import { keptLease, ofTask, runsOf, taskOf } from "./queries.ts";

interface Account {
  name: string;
  /** How many calls the stored states ask for. */
  due: number;
  calls: Start[];
}

export const notifiers: Part = {
  withoutRetries: ["doomed"],
  owed: `SELECT FROM "Execution" WHERE call LIKE 'on%'`,

  dags({ common, noted, notifier }) {
    const ends = { onSuccess: notifier("onSuccess"), onFailure: notifier("onFailure") };
    return [
      dag("notifiers", { ...common, ...ends }, (d) => {
        d.task("retried", { ...ends, onRetry: notifier("onRetry") }, noted(0, { failures: 1 }));
        d.task("doomed", { ...ends, retries: 0 }, noted(0, { failures: 1 }));
      }),
    ];
  },

  act: (users) => users.repeat(async () => users.awaitEnd(await users.trigger("notifiers"))),

  checks: {
    *"no notifier is lost"(trial) {
      for (const { name, due, calls } of accountsOf(trial)) {
        const ended = calls.filter(({ endedAt }) => endedAt).length;
        if (ended < due) yield `${name} ran to its end ${ended} times of ${due}`;
      }
    },

    *"a notifier is repeated only if its call was lost"(trial) {
      for (const { name, due, calls } of accountsOf(trial)) {
        if (calls.length <= due) continue;
        const times = calls.map(({ at }) => at);
        const [from, to] = [Math.min(...times), Math.max(...times)];
        const counted = calls.filter(({ endedAt, worker }) => endedAt && keptLease(trial, worker, from, to)).length;
        if (counted > due) yield `${name} was called ${counted} times for ${due}`;
      }
    },
  },
};

function* accountsOf(trial: Trial): Iterable<Account> {
  for (const run of runsOf(trial, "notifiers")) {
    for (const taskId of ["", "retried", "doomed"]) {
      const { state, attempt = 1 } = taskId === "" ? { state: run.state } : (taskOf(trial, run, taskId) ?? {});
      const dues = {
        onSuccess: Number(state === "success"),
        onFailure: Number(state === "failed"),
        onRetry: attempt - 1,
      };
      for (const [notifier, due] of Object.entries(dues)) {
        const calls = ofTask(trial.notices, run, taskId).filter((call) => call.notifier === notifier);
        yield { name: `${runOf(run)}/${taskId} ${notifier}`, due, calls };
      }
    }
  }
}
