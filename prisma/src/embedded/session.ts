import { setImmediate } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { Backend } from "./backend.ts";
import { Listeners } from "./listeners.ts";
import { SessionSocket } from "./socket.ts";
import { encodeQuery } from "./wire.ts";

/** Lends PGlite's one session to many clients in turn. A client that opens a transaction keeps it until that ends. */
export class SharedSession {
  readonly #backend: Backend;
  readonly #listeners = new Listeners();
  /** Those with a request to run, in order of arrival. */
  readonly #waiting = new Set<SessionSocket>();
  #inTransaction: SessionSocket | undefined;
  #serving = false;

  constructor(pglite: PGlite) {
    this.#backend = new Backend(pglite);
  }

  createSocket(): SessionSocket {
    const socket: SessionSocket = new SessionSocket(() => this.#enqueue(socket));
    socket.once("close", () => {
      this.#listeners.forget(socket);
      if (socket === this.#inTransaction) this.#enqueue(socket);
    });
    return socket;
  }

  #enqueue(socket: SessionSocket): void {
    this.#waiting.add(socket);
    if (!this.#serving) void this.#serve();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    for (;;) {
      // Queries block the thread, so timers and I/O get a turn before each.
      await setImmediate();
      const socket = this.#inTransaction ?? this.#waiting.values().next().value;
      if (!socket || !this.#waiting.delete(socket)) break;
      await this.#answer(socket).catch((error: Error) => {
        this.#inTransaction = undefined;
        socket.destroy(error);
      });
    }
    this.#serving = false;
  }

  async #answer(socket: SessionSocket): Promise<void> {
    if (socket.destroyed) {
      if (socket !== this.#inTransaction) return;
      this.#inTransaction = undefined;
      await this.#backend.run([encodeQuery("ROLLBACK")]);
      return;
    }
    const request = socket.requests.shift();
    if (!request) return;
    const { replies, notifications, failed, inTransaction } = await this.#backend.run(request);
    this.#inTransaction = inTransaction ? socket : undefined;
    if (socket.requests.length > 0 || socket.destroyed) this.#waiting.add(socket);
    if (!failed) this.#listeners.observe(socket, request);
    for (const notification of notifications) this.#listeners.deliver(notification);
    socket.push(Buffer.concat(replies));
  }
}
