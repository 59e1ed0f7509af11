// This is no cache, and TanStack Query would not do its job. A change that comes during a read needs one more read after
// it. That library either ignores such a change, or restarts the read, which then never ends while a run is busy.
import type { Subject } from "@zonda/client/schema";
import { type DependencyList, useEffect, useRef } from "react";
import type { Host } from "../host.ts";
import { pause } from "./batches.ts";
import { useOnUpdate } from "./use-on-update.ts";
import { type Loaded, toError, useStream } from "./use-stream.ts";

/** However busy the server is, this much lies between two reads. */
const REST_MS = 250;

export type Read<T> = (api: Host["api"], options: { signal: AbortSignal; patient: true }) => Promise<T>;

/** What the server's `changes` is to tell of. */
export interface Changes {
  subjects?: Subject[];
  /** Such a run is made, or changes state. */
  runs?: { dagId?: string };
}

/**
 * Reads once, and again on those changes, on a new `revision`, and when `reread` is called. It makes one read at a
 * time, and keeps what it has meanwhile. A read that failed is tried again in the same way.
 */
export function useQuery<T>(
  read: Read<T>,
  dependencies: DependencyList,
  { subjects = [], runs, revision }: Changes & { revision?: unknown } = {},
): Loaded<T> & { reread(this: void): void } {
  const wake = useRef<() => void>(undefined);
  const reread = (): void => wake.current?.();
  const nextWake = (): Promise<void> => new Promise((resolve) => (wake.current = resolve));
  useEffect(reread, [revision]);

  const isLive = subjects.length > 0 || runs !== undefined;
  const question = [JSON.stringify([subjects, runs]), ...dependencies];
  const { data: loaded } = useStream(async function* (api, signal) {
    // The first hint comes at once. A change between an earlier read and that hint would never be heard of.
    if (isLive) await nextWake();
    let latest: Loaded<T> = {};
    while (!signal.aborted) {
      const woken = nextWake();
      try {
        latest = { data: await read(api, { signal, patient: true }) };
      } catch (error) {
        latest = { data: latest.data, error: toError(error) };
      }
      yield latest;
      await Promise.all([woken, pause(REST_MS)]);
    }
  }, question);
  const lost = useOnUpdate(
    isLive ? (api, signal) => api.subscribe({ changes: { __args: { subjects, runs } } }, { signal }) : undefined,
    question,
    reread,
  );
  return { data: loaded?.data, error: loaded?.error ?? lost, reread };
}
