import { type Client, CloseCode, createClient, type SubscribePayload } from "graphql-ws/client";
import { type Address, tokenRefused, unreachable } from "./address.ts";
import { type Answer, refusalOf } from "./answer.ts";
import { ClientError } from "./client-error.ts";

/** A connection that has been silent for this long is pinged, and after as long again is given up. */
const SILENCE_MS = 15_000;
/** Updates that may wait for a slow consumer. */
const BACKLOG = 32;
const MESSAGE_TOO_BIG = 1009;

/** One WebSocket for all subscriptions to one address. It is open only while there are any. */
export class Socket {
  readonly address: Address;
  readonly #client: Client;

  constructor(address: Address, webSocketImpl: unknown, onConnected: () => void) {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const heard = (): void => clearTimeout(watchdog);
    const expectAnswer = (): void => {
      heard();
      watchdog = setTimeout(() => this.close(), SILENCE_MS);
    };
    this.address = address;
    this.#client = createClient({
      url: `${address.url.replace(/^http/, "ws")}/graphql`,
      connectionParams: { Authorization: `Bearer ${address.token}` },
      webSocketImpl,
      // The library would subscribe again with the old cursor, at the old address.
      retryAttempts: 0,
      keepAlive: SILENCE_MS,
      on: {
        connecting: expectAnswer,
        connected: onConnected,
        ping: (received) => received || expectAnswer(),
        message: heard,
        closed: heard,
        error: heard,
      },
    });
  }

  /**
   * The protocol has no way to say "wait". So when its consumer falls behind this unsubscribes, gives what it has, and
   * stops without an "ended", for the caller to resume from there.
   */
  async *stream(operation: SubscribePayload, signal: AbortSignal): AsyncGenerator<Answer | "ended", void, void> {
    const backlog: Answer[] = [];
    let end: "ended" | "behind" | ClientError | undefined;
    let wake = (): void => {};
    const finish = (how: typeof end): void => {
      end ??= how;
      unsubscribe();
      wake();
    };
    const unsubscribe = this.#client.subscribe(operation, {
      next(answer) {
        if (backlog.push(answer) >= BACKLOG) finish("behind");
        wake();
      },
      error: (error) => {
        end ??= this.#errorOf(error);
        wake();
      },
      complete: () => finish("ended"),
    });
    const abort = (): void => finish("ended");
    signal.addEventListener("abort", abort);
    try {
      for (;;) {
        signal.throwIfAborted();
        const answer = backlog.shift();
        if (answer) yield answer;
        else if (end instanceof ClientError) throw end;
        else if (end === "behind") return;
        else if (end) return yield end;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      signal.removeEventListener("abort", abort);
      unsubscribe();
    }
  }

  close(): void {
    this.#client.terminate();
  }

  /** The library passes on the server's errors, the socket's close event or its error event. */
  #errorOf(error: unknown): ClientError {
    if (Array.isArray(error)) return refusalOf(error);
    const { code, message }: { code?: unknown; message?: unknown } = typeof error === "object" && error ? error : {};
    if (code === CloseCode.Forbidden) return tokenRefused(this.address);
    if (code === MESSAGE_TOO_BIG) return new ClientError("TOO_LARGE", "The subscription is too large a request.");
    return unreachable(this.address, typeof message === "string" && message ? message : "the connection was lost");
  }
}
