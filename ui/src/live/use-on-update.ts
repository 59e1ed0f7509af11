import type { DependencyList } from "react";
import { type OpenStream, useStream } from "./use-stream.ts";

/** Calls `onUpdate` for each thing that `open` yields, if there is an `open`. Gives the error that ended it, if one did. */
export function useOnUpdate(
  open: OpenStream<unknown> | undefined,
  dependencies: DependencyList,
  onUpdate: () => void,
): Error | undefined {
  return useStream(
    async function* (api, signal) {
      for await (const _ of open?.(api, signal) ?? []) onUpdate();
      yield;
    },
    [open === undefined, ...dependencies],
  ).error;
}

/** Calls `onUpdate` at once, and then whenever anything in the run changes, progress included. */
export function useOnRunUpdate(dagId: string, runId: string | undefined, onUpdate: () => void): Error | undefined {
  return useOnUpdate(runId === undefined ? undefined : updatesOf(dagId, runId), [dagId, runId], onUpdate);
}

function updatesOf(dagId: string, runId: string): OpenStream<unknown> {
  return async function* (api, signal) {
    for (let refusedAt = -1; ; ) {
      const { run } = await api.query({ run: { __args: { dagId, runId }, revision: true } }, { signal, patient: true });
      yield;
      const __args = { dagId, runId, after: String(run.revision), stay: true };
      try {
        yield* api.subscribe({ runUpdates: { __args, cursor: true } }, { signal });
        return;
      } catch (error) {
        // After a restore, the revision that it would resume from may be ahead of the run.
        if (signal.aborted || run.revision === refusedAt) throw error;
        refusedAt = run.revision;
      }
    }
  };
}
