import type { SubscriptionResult } from "@zonda/sdk/client/selection";
import { useHost } from "../host.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";
import { inBatches } from "../run/batches.ts";

const FIELDS = {
  snapshot: true,
  runs: {
    id: true,
    runId: true,
    state: true,
    logicalDate: true,
    coverage: true,
    startedAt: true,
    endedAt: true,
    version: { timezone: true },
  },
} as const;

export type GridRun = SubscriptionResult<{ runListUpdates: typeof FIELDS }>["runListUpdates"]["runs"][number];

/** A DAG's latest runs, newest first. */
export function useRuns(dagId: string, latest: number): Loaded<GridRun[]> {
  const { api } = useHost();
  return useStream(
    async function* (signal) {
      let runs: GridRun[] = [];
      const __args = { filter: { dagId }, latest };
      for await (const batch of inBatches(api.subscribe({ runListUpdates: { __args, ...FIELDS } }, { signal }))) {
        for (const { runListUpdates: update } of batch) {
          const byId = new Map([...(update.snapshot ? [] : runs), ...update.runs].map((run) => [run.id, run]));
          runs = [...byId.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, latest);
        }
        yield runs;
      }
    },
    [api, dagId, latest],
  );
}
