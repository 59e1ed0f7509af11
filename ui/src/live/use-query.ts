import type { Subject } from "@zonda/sdk/client/generated/schema";
import type { DependencyList } from "react";
import { type Host, useHost } from "../host.ts";
import { inBatches } from "../run/batches.ts";
import { type Loaded, useStream } from "./use-stream.ts";

export type Read<T> = (api: Host["api"], options: { signal: AbortSignal; patient: true }) => Promise<T>;

/**
 * Reads once, and again whenever the server says that one of `subjects` has changed or, given `runs`, that such a run
 * was made or changed state.
 */
export function useQuery<T>(
  read: Read<T>,
  dependencies: DependencyList,
  subjects: Subject[] = [],
  runs?: { dagId?: string },
): Loaded<T> {
  const { api } = useHost();
  return useStream(
    async function* (signal) {
      if (subjects.length === 0 && !runs) {
        yield await read(api, { signal, patient: true });
        return;
      }
      const hints = api.subscribe({ changes: { __args: { subjects, runs }, cursor: true } }, { signal });
      for await (const _ of inBatches(hints)) yield await read(api, { signal, patient: true });
    },
    [api, subjects.join(), JSON.stringify(runs), ...dependencies],
  );
}
