import { useState } from "react";
import { toError } from "./use-stream.ts";

interface Action<Args extends unknown[]> {
  /** Does nothing while it is already under way, so that a double click makes one request. */
  run(this: void, ...args: Args): void;
  busy: boolean;
  error?: Error;
}

export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const run = (...args: Args): void => {
    if (state.busy) return;
    setState({ busy: true });
    act(...args).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: toError(error) }),
    );
  };
  return { ...state, run };
}
