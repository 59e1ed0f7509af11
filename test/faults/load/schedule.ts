// A schedule that catches up. Its task shares the pipeline's pool.
import { dag } from "zonda";
import { LIMITS_HOLD, tooManyRuns } from "./limits.ts";
import type { Part } from "./part.ts";
import { runsOf, tally } from "./queries.ts";

const TICK_MS = 4_000;

export const schedule: Part = {
  pools: { narrow: 3 },

  dags: ({ common, noted, start }) => [
    dag(
      "ticker",
      { ...common, schedule: { every: `${TICK_MS}ms` }, start, catchup: true, paused: false, maxActiveRuns: 2 },
      (d) => void d.task("tick", { pool: "narrow", poolSlots: 2 }, noted(200)),
    ),
  ],

  async finish(users, calmAt) {
    await users.awaitNone(`SELECT FROM "Dag" WHERE id = 'ticker' AND "nextDueAt" <= $1`, new Date(calmAt));
    await users.send({ action: "pause", dagId: "ticker", runId: "" }, (client, options) =>
      client.pause("ticker", options),
    );
  },

  checks: {
    *"no tick is doubled or missed"(trial) {
      const first = trial.cluster.start.getTime();
      const ticks = runsOf(trial, "ticker");
      const made = tally(ticks.map(({ logicalDate }) => logicalDate.toISOString()));
      const due = Math.max(ticks.length, Math.floor((trial.calmAt - first) / TICK_MS));
      for (let tick = 0; tick < due; tick++) {
        const date = new Date(first + tick * TICK_MS).toISOString();
        if (made.get(date) !== 1) yield `${date} has ${made.get(date) ?? 0} runs`;
      }
    },
    [LIMITS_HOLD]: (trial) => tooManyRuns(trial, "ticker", 2),
  },
};
