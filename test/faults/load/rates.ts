// Tasks and their retries in a pool with a rate, of which more are wanted than it lets through.
import { dag } from "zonda";
import { attemptOf } from "../ledger.ts";
import type { Part } from "./part.ts";

const [CALLS, PER_MS] = [4, 1_500];

export const rates: Part = {
  pools: { rated: 20 },
  rates: { rated: `${CALLS}/${PER_MS}ms` },

  dags: ({ common, noted }) => [
    dag("rated", common, (d) => void d.map("rated", { over: [1, 2, 3], pool: "rated" }, noted(50, { failures: 1 }))),
  ],

  act: (users) => users.keepOpen("rated", 2),

  checks: {
    *"no window holds more starts than a pool's rate"({ starts, cluster }) {
      // One that was frozen before its code began may begin it long after it was given up.
      const thawed = (at: number, pids: number[]): boolean =>
        cluster.freezes.some(({ pid, from, to }) => pids.includes(pid) && from <= at && at <= to + PER_MS);
      const rated = starts
        .filter(({ taskId, at, pid, worker }) => taskId === "rated" && !thawed(at, [pid, worker]))
        .toSorted((a, b) => a.at - b.at);
      for (const [index, later] of rated.entries()) {
        const ms = later.at - (rated[index - CALLS]?.at ?? -Infinity);
        if (ms < PER_MS) yield `${attemptOf(later)} made ${CALLS + 1} starts in ${ms} ms`;
      }
    },
  },
};
