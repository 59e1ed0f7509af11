// Runs that overlap each add one to a count in `ctx.state`, after a failed attempt that must not.
import { dag } from "zonda";
import type { Part } from "./part.ts";
import { runsOf, taskOf } from "./queries.ts";

export const state: Part = {
  dags: ({ common, noted }) => [
    dag("counter", { ...common, maxActiveRuns: 2 }, (d) => {
      d.task("count", async (context) => {
        const count = (await context.state.get("count", { default: 0 })) + 1;
        await context.state.set("count", count);
        await noted(200, { failures: 1 })(context);
        return count;
      });
    }),
  ],

  act: (users) => users.keepOpen("counter", 2),

  checks: {
    *"state moves once with each success, and never without one"(trial) {
      const counts = runsOf(trial, "counter")
        .map((run) => taskOf(trial, run, "count"))
        .flatMap((task) => (task?.state === "success" ? Number(task.output) : []))
        .sort((a, b) => a - b);
      const wrong = counts.findIndex((count, at) => count !== at + 1);
      if (wrong >= 0) yield `success number ${wrong + 1} of counter counted ${counts[wrong]}`;
    },
  },
};
