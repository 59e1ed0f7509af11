// Each run adds one to a count in `ctx.state`, after a failed attempt that must not.
import { dag } from "zonda";
import { attemptOf } from "../ledger.ts";
import type { Part } from "./part.ts";

export const state: Part = {
  dags: ({ common, noted }) => [
    dag("counter", { ...common, maxActiveRuns: 1 }, (d) => {
      d.task("count", async (context) => {
        const count = (await context.state.get("count", { default: 0 })) + 1;
        await context.state.set("count", count);
        return noted(200, { failures: 1 })(context, count);
      });
    }),
  ],

  act: (users) => users.keepOpen("counter", 2),

  checks: {
    *"state moves once with each success, and never without one"(trial) {
      const counts = trial.starts
        .filter((start) => start.taskId === "count" && trial.attempts.get(attemptOf(start))?.state === "success")
        .map(({ saw }) => Number(saw))
        .sort((a, b) => a - b);
      const wrong = counts.findIndex((count, at) => count !== at + 1);
      if (wrong >= 0) yield `success number ${wrong + 1} of counter counted ${counts[wrong]}`;
    },
  },
};
