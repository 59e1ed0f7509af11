import { type Authenticate, callerOf } from "../access.ts";

const CHECK_EVERY_MS = 500;

interface OpenStream {
  authorization: unknown;
  end(this: void): void;
}

/** Sockets and event streams, which must not outlast the token that opened them. */
export class OpenStreams {
  readonly #authenticate: Authenticate;
  readonly #calls = new Set<OpenStream>();
  #timer: NodeJS.Timeout | undefined;

  constructor(authenticate: Authenticate) {
    this.#authenticate = authenticate;
  }

  /** Calls `end` at each check that refuses the token, until the function that it gives is called. */
  add(authorization: unknown, end: () => void): () => void {
    const call = { authorization, end };
    this.#calls.add(call);
    this.#timer ??= setTimeout(() => void this.#check(), CHECK_EVERY_MS).unref();
    return () => void this.#calls.delete(call);
  }

  async #check(): Promise<void> {
    // While the database is away nothing is known of a token, and its calls can read nothing either.
    await Promise.allSettled(
      [...this.#calls].map(async ({ authorization, end }) => {
        if (!(await callerOf(authorization, this.#authenticate))) end();
      }),
    );
    if (this.#calls.size > 0) this.#timer?.refresh();
    else this.#timer = undefined;
  }
}
