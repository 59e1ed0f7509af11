import { inBatches } from "../live/batches.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";
import { GRID_FIELDS } from "./fields.ts";
import { type GridRun, applyGridUpdate } from "./grid-store.ts";

/** A DAG's latest runs, newest first. */
export function useRuns(dagId: string, latest: number): Loaded<GridRun[]> {
  return useStream(
    async function* (api, signal) {
      let runs: GridRun[] = [];
      const updates = api.subscribe({ gridUpdates: { __args: { dagId, latest }, ...GRID_FIELDS } }, { signal });
      for await (const batch of inBatches(updates)) {
        for (const { gridUpdates } of batch) runs = applyGridUpdate(runs, gridUpdates);
        yield runs;
      }
    },
    [dagId, latest],
  );
}
