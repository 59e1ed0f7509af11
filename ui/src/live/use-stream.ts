import { type DependencyList, useEffect, useState } from "react";
import { type Host, useHost } from "../host.ts";

/** Both are absent while it loads. `data` may stay beside an `error`. */
export interface Loaded<T> {
  data?: T;
  error?: Error;
}

export type OpenStream<T> = (api: Host["api"], signal: AbortSignal) => AsyncIterable<T>;

/** The latest of what `open` yields. It is opened again, with nothing kept, when a dependency changes. */
export function useStream<T>(open: OpenStream<T>, dependencies: DependencyList): Loaded<T> {
  const { api } = useHost();
  const key = [api, ...dependencies];
  const [latest, setLatest] = useState<Loaded<T> & { of: DependencyList }>();
  useEffect(() => {
    const closing = new AbortController();
    const { signal } = closing;
    void (async () => {
      let data: T | undefined;
      try {
        for await (data of open(api, signal)) if (!signal.aborted) setLatest({ data, of: key });
      } catch (error) {
        if (!signal.aborted) setLatest({ data, error: toError(error), of: key });
      }
    })();
    return () => closing.abort();
  }, key);
  return latest?.of.every((value, index) => Object.is(value, key[index])) ? latest : {};
}

/** The last value that there was, so that a view stays as it is while the next one loads. */
export function useLastDefined<T>(value: T | undefined): T | undefined {
  const [kept, keep] = useState(value);
  if (value !== undefined && value !== kept) keep(value);
  return value ?? kept;
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
