import { nameOf } from "../kit/words.ts";
import { inBatches } from "../live/batches.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";
import { TIMELINE_FIELDS, type TimelineInstance } from "./lanes.ts";

/** Each drawing works out every lane again. */
const REDRAW_MS = 250;

/** Every element and attempt of a run. Only the timeline needs those, so the run's store does without them. */
export function useTimelineInstances(dagId: string, runId: string): Loaded<ReadonlyMap<string, TimelineInstance>> {
  return useStream(
    async function* (api, signal) {
      const instances = new Map<string, TimelineInstance>();
      const __args = { dagId, runId, stay: true };
      const updates = api.subscribe({ runUpdates: { __args, ...TIMELINE_FIELDS } }, { signal });
      for await (const batch of inBatches(updates, REDRAW_MS)) {
        for (const { runUpdates } of batch) {
          if (runUpdates.snapshot) instances.clear();
          for (const instance of runUpdates.removed) instances.delete(nameOf(instance));
          for (const instance of runUpdates.taskInstances) instances.set(nameOf(instance), instance);
        }
        yield new Map(instances);
      }
    },
    [dagId, runId],
  );
}
