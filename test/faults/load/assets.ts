// A task updates an asset, after a failed attempt that must not. Another DAG is scheduled on it.
import { asset, dag } from "zonda";
import type { Part } from "./part.ts";
import { runsOf, tally, taskOf } from "./queries.ts";

export const assets: Part = {
  owed: `SELECT FROM "AssetDelivery" WHERE "runKey" IS NULL`,

  dags({ common, noted }) {
    const table = asset("postgres://warehouse/orders");
    return [
      dag("producer", common, (d) => void d.task("produce", { outlets: [table] }, noted(200, { failures: 1 }))),
      dag("consumer", { ...common, schedule: { assets: [table] }, paused: false, maxActiveRuns: 2 }, (d) => {
        d.task("consume", (context) =>
          noted(400)(
            context,
            context.assets.map(({ runId }) => runId),
          ),
        );
      }),
    ];
  },

  act: (users) => users.repeat(async () => (await users.hasRoom("producer", 2)) && users.trigger("producer")),

  checks: {
    *"each update of an asset goes into exactly one run"(trial) {
      const consumers = trial.starts.filter(({ taskId }) => taskId === "consume");
      const updatesByRun = new Map(consumers.map(({ runId, saw }) => [runId, saw as string[]]));
      for (const [runId, updates] of updatesByRun) if (updates.length === 0) yield `consumer/${runId} had no update`;
      const consumed = tally([...updatesByRun.values()].flat());
      for (const run of runsOf(trial, "producer")) {
        const state = taskOf(trial, run, "produce")?.state;
        const times = consumed.get(run.runId) ?? 0;
        if (times !== (state === "success" ? 1 : 0))
          yield `producer/${run.runId} is ${state}, and was consumed ${times} times`;
      }
    },
  },
};
