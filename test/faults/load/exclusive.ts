// Tasks under a limit of one, by `maxActive` and by a pool that each fills. They outlast a lease and ignore their signal,
// and another always waits. A third outlasts the cut-off too, and the faults that last as long trigger it.
import { dag } from "zonda";
import type { Trial } from "../evidence.ts";
import { attemptOf, type Start } from "../ledger.ts";
import type { Part } from "./part.ts";

const LIMITS = { only_active: { maxActive: 1 }, only_in_pool: { pool: "whole", poolSlots: 2 } };
const NAMES = Object.keys(LIMITS);
export const OUTLASTING = "only_outlasting";
/** How long a machine that was frozen may take to stop a body. */
const THAW_MS = 3_000;

export const exclusive: Part = {
  pools: { whole: 2 },
  // One that was lost keeps its slot for a time, even after its run has ended.
  owed: `SELECT FROM "Execution" WHERE "taskId" LIKE 'only%'`,

  dags: ({ common, noted, leaseMs, pastCutOffMs }) => [
    ...Object.entries(LIMITS).map(([name, limit]) =>
      dag(name, common, (d) => void d.task(name, limit, noted(leaseMs * 2, { ignoresSignal: true }))),
    ),
    dag(OUTLASTING, common, (d) => {
      d.task(OUTLASTING, { maxActive: 1 }, (context) =>
        noted(context.attempt === 1 ? pastCutOffMs + leaseMs : 0, { ignoresSignal: true })(context),
      );
    }),
  ],

  act: (users) => Promise.all(NAMES.map((name) => users.keepOpen(name, 2))),

  async finish(users) {
    const sql = `SELECT "dagId", "runId" FROM "DagRun" WHERE "dagId" = ANY($1) AND "endedAt" IS NULL`;
    const open = await users.cluster.read<{ dagId: string; runId: string }>(sql, NAMES);
    await Promise.all(open.map((run) => users.cancel(run)));
  },

  checks: {
    *"bodies under a limit of one never overlap"(trial) {
      for (const name of [...NAMES, OUTLASTING]) {
        yield* overlapsAmong(
          trial,
          trial.starts.filter(({ taskId }) => taskId === name),
        );
      }
    },
  },
};

export function* overlapsAmong(trial: Trial, bodies: readonly Start[]): Iterable<string> {
  const starts = bodies.toSorted((a, b) => a.at - b.at);
  for (const [index, later] of starts.entries()) {
    for (const earlier of starts.slice(0, index).filter(({ aliveAt }) => aliveAt > later.at)) {
      if (wasFrozen(trial, earlier, later.at) || wasFrozen(trial, later, earlier.at)) continue;
      yield `${attemptOf(earlier)} ran on for ${earlier.aliveAt - later.at} ms beside ${attemptOf(later)}`;
    }
  }
}

/** Both its runner and its worker, since either alone must still stop it. */
function wasFrozen({ cluster }: Trial, { pid, worker }: Start, at: number): boolean {
  return [pid, worker].every((one) =>
    cluster.freezes.some((freeze) => freeze.pid === one && freeze.from <= at && at <= freeze.to + THAW_MS),
  );
}
