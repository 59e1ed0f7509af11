import { type DependencyList, useEffect, useRef } from "react";
import { type Host, useHost } from "../host.ts";
import type { Read } from "../live/use-query.ts";
import { type Loaded, useStream } from "../live/use-stream.ts";

/** However busy a run is, this much lies between two reads. */
const REST_MS = 250;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Reads again when `revision` changes or `reread` is called, one read at a time, and keeps what it has meanwhile. */
export function useRereading<T>(
  read: Read<T>,
  dependencies: DependencyList,
  revision?: unknown,
): Loaded<T> & { reread(this: void): void } {
  const { api } = useHost();
  const wake = useRef<() => void>(undefined);
  const reread = (): void => wake.current?.();
  useEffect(reread, [revision]);
  const loaded = useStream(
    async function* (signal) {
      while (!signal.aborted) {
        const woken = new Promise<void>((resolve) => (wake.current = resolve));
        yield await read(api, { signal, patient: true });
        await Promise.all([woken, pause(REST_MS)]);
      }
    },
    [api, ...dependencies],
  );
  return { ...loaded, reread };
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

/** Yields at once, and then whenever a run of the DAG is made or changes state. */
export function dagNews(api: Host["api"], dagId: string, signal: AbortSignal): AsyncIterable<unknown> {
  return api.subscribe({ runListUpdates: { __args: { filter: { dagId }, latest: 1 }, cursor: true } }, { signal });
}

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
