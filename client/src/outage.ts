import type { Address } from "./address.ts";
import { ClientError } from "./client-error.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2_000;

/** Tells a server that is away, which is waited for, from one that was never there. */
export class Outage {
  readonly #onConnection: ((connected: boolean) => void) | undefined;
  #server: "never reached" | "there" | "away" = "never reached";

  constructor(onConnection?: (connected: boolean) => void) {
    this.#onConnection = onConnection;
  }

  reached(): void {
    const wasAway = this.#server === "away";
    this.#server = "there";
    if (wasAway) this.#onConnection?.(true);
  }

  /** Resolves when it is time to try again, or throws the error if that would be of no use. */
  async sitOut(error: unknown, address: Address | undefined, failures: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.#server === "never reached" || !(error instanceof ClientError) || !mayPass(error, address)) throw error;
    if (this.#server === "there" && error.code !== "INTERNAL_SERVER_ERROR") {
      this.#server = "away";
      this.#onConnection?.(false);
    }
    // Spread out, so that the clients of a restarted server do not all come back at once.
    await pause(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2), signal);
  }
}

/** A server that has lost its database answers with an internal error. */
function mayPass({ code }: ClientError, address: Address | undefined): boolean {
  if (code === "UNAUTHENTICATED") return address?.changes === true;
  return code === "UNREACHABLE" || code === "NO_SERVER" || code === "INTERNAL_SERVER_ERROR";
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener("abort", wake);
  });
  signal.throwIfAborted();
}
