import { setImmediate } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { Backend } from "./backend.ts";
import { Listeners } from "./listeners.ts";
import { SessionSocket } from "./socket.ts";
import { encodeQuery } from "./wire.ts";

/**
 * Lends PGlite's one session to many clients in turn. A client that opens a transaction keeps it until that ends.
 * After a crash it does as a server does: it drops every client, and recovers for the next.
 */
export class SharedSession {
  readonly #restart: () => Promise<PGlite>;
  readonly #listeners = new Listeners();
  readonly #sockets = new Set<SessionSocket>();
  /** Those with a request to run, in order of arrival. */
  readonly #waiting = new Set<SessionSocket>();
  #backend: Backend | undefined;
  #inTransaction: SessionSocket | undefined;
  #serving: Promise<void> | undefined;

  constructor(pglite: PGlite, restart: () => Promise<PGlite>) {
    this.#backend = new Backend(pglite);
    this.#restart = restart;
  }

  createSocket(): SessionSocket {
    const socket: SessionSocket = new SessionSocket(() => this.#enqueue(socket));
    this.#sockets.add(socket);
    socket.once("close", () => {
      this.#sockets.delete(socket);
      this.#listeners.forget(socket);
      if (socket === this.#inTransaction) this.#enqueue(socket);
    });
    return socket;
  }

  async close(): Promise<void> {
    this.#dropClients();
    await this.#serving;
    await this.#backend?.close();
  }

  #enqueue(socket: SessionSocket): void {
    this.#waiting.add(socket);
    this.#serving ??= this.#serve();
  }

  async #serve(): Promise<void> {
    for (;;) {
      // Queries block the thread, so timers and I/O get a turn before each.
      await setImmediate();
      const socket = this.#inTransaction ?? this.#waiting.values().next().value;
      if (!socket || !this.#waiting.delete(socket)) break;
      await this.#answer(socket).catch((crash: Error) => {
        this.#backend = undefined;
        this.#dropClients(crash);
      });
    }
    this.#serving = undefined;
  }

  async #answer(socket: SessionSocket): Promise<void> {
    if (socket.destroyed) {
      if (socket !== this.#inTransaction) return;
      this.#inTransaction = undefined;
      await this.#backend?.run([encodeQuery("ROLLBACK")]);
      return;
    }
    const request = socket.requests.shift();
    if (!request) return;
    this.#backend ??= new Backend(await this.#restart());
    const { replies, notifications, failed, inTransaction } = await this.#backend.run(request);
    this.#inTransaction = inTransaction ? socket : undefined;
    if (socket.requests.length > 0 || socket.destroyed) this.#waiting.add(socket);
    if (!failed) this.#listeners.observe(socket, request);
    for (const notification of notifications) this.#listeners.deliver(notification);
    socket.push(Buffer.concat(replies));
  }

  #dropClients(reason?: Error): void {
    this.#inTransaction = undefined;
    for (const socket of this.#sockets) socket.destroy(reason);
  }
}
