import { type DependencyList, useEffect, useState } from "react";

/** Both are absent while it loads. `data` may stay beside an `error`. */
export interface Loaded<T> {
  data?: T;
  error?: Error;
}

/** The latest of what `open` yields. It is opened again, with nothing kept, when a dependency changes. */
export function useStream<T>(open: (signal: AbortSignal) => AsyncIterable<T>, dependencies: DependencyList): Loaded<T> {
  const [latest, setLatest] = useState<Loaded<T> & { of: DependencyList }>();
  useEffect(() => {
    const closing = new AbortController();
    const { signal } = closing;
    void (async () => {
      let data: T | undefined;
      try {
        for await (data of open(signal)) if (!signal.aborted) setLatest({ data, of: dependencies });
      } catch (error) {
        if (!signal.aborted) setLatest({ data, error: toError(error), of: dependencies });
      }
    })();
    return () => closing.abort();
  }, dependencies);
  return latest?.of.every((value, index) => Object.is(value, dependencies[index])) ? latest : {};
}

/** The last value that there was, so that a view stays as it is while the next one loads. */
export function useKept<T>(value: T | undefined): T | undefined {
  const [kept, keep] = useState(value);
  if (value !== undefined && value !== kept) keep(value);
  return value ?? kept;
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
