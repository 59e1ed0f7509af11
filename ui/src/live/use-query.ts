import type { DependencyList } from "react";
import type { Subject } from "@zonda/sdk/client/generated/schema";
import { type Host, useHost } from "../host.ts";
import { type Loaded, useStream } from "./use-stream.ts";

export type Read<T> = (api: Host["api"], options: { signal: AbortSignal; patient: true }) => Promise<T>;

/** Reads once, and again whenever the server says that one of `subjects` has changed. */
export function useQuery<T>(read: Read<T>, dependencies: DependencyList, subjects: Subject[] = []): Loaded<T> {
  const { api } = useHost();
  return useStream(
    async function* (signal) {
      if (subjects.length === 0) return yield await read(api, { signal, patient: true });
      for await (const _ of api.subscribe({ changes: { __args: { subjects }, cursor: true } }, { signal })) {
        yield await read(api, { signal, patient: true });
      }
    },
    [api, subjects.join(), ...dependencies],
  );
}
