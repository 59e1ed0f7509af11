import type { Gateway } from "@zonda/engine/access";
import { signIn } from "./bearer.ts";

const CHECK_EVERY_MS = 500;

interface OpenStream {
  authorization: unknown;
  end(this: void): void;
}

/** Sockets and event streams, which must not outlast the token that opened them. */
export class OpenStreams {
  readonly #gateway: Gateway;
  readonly #streams = new Set<OpenStream>();
  #timer: NodeJS.Timeout | undefined;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  /** Calls `end` at each check that refuses the token, until the function that it gives is called. */
  add(authorization: unknown, end: () => void): () => void {
    const stream = { authorization, end };
    this.#streams.add(stream);
    this.#timer ??= setTimeout(() => void this.#check(), CHECK_EVERY_MS).unref();
    return () => void this.#streams.delete(stream);
  }

  async #check(): Promise<void> {
    // While the database is away nothing is known of a token, and its streams can read nothing either.
    await Promise.allSettled(
      [...this.#streams].map(async ({ authorization, end }) => {
        if (!(await signIn(this.#gateway, authorization))) end();
      }),
    );
    if (this.#streams.size > 0) this.#timer?.refresh();
    else this.#timer = undefined;
  }
}
