import type { DependencyList } from "react";
import { type Host, useHost } from "../host.ts";
import { useStream } from "./use-stream.ts";

/** Calls `hear` for each thing that `open` yields. Gives the error that ended it, if one did. */
export function useNews(
  open: (api: Host["api"], signal: AbortSignal) => AsyncIterable<unknown> | undefined,
  dependencies: DependencyList,
  hear: () => void,
): Error | undefined {
  const { api } = useHost();
  return useStream(
    async function* (signal) {
      for await (const _ of open(api, signal) ?? []) hear();
      yield;
    },
    [api, ...dependencies],
  ).error;
}

/** Yields at once, and then whenever anything in the run changes, progress included. */
export async function* runNews(
  api: Host["api"],
  dagId: string,
  runId: string,
  signal: AbortSignal,
): AsyncIterable<unknown> {
  const { run } = await api.query({ run: { __args: { dagId, runId }, revision: true } }, { signal, patient: true });
  yield;
  const __args = { dagId, runId, after: String(run.revision), stay: true };
  yield* api.subscribe({ runUpdates: { __args, cursor: true } }, { signal });
}
