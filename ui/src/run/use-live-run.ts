import { inBatches } from "../live/batches.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";
import { UPDATE_FIELDS } from "./fields.ts";
import { type LiveRun, RunStore } from "./run-store.ts";

/** It listens on after the run's end, since a clear brings a run back to life. */
export function useLiveRun(dagId: string, runId: string): Loaded<LiveRun> {
  return useStream(
    async function* (api, signal) {
      const store = new RunStore();
      const __args = { dagId, runId, stay: true, elements: false };
      for await (const batch of inBatches(api.subscribe({ runUpdates: { __args, ...UPDATE_FIELDS } }, { signal }))) {
        for (const { runUpdates } of batch) store.apply(runUpdates);
        const snapshot = store.snapshot();
        if (snapshot) yield snapshot;
      }
    },
    [dagId, runId],
  );
}
