import { Socket } from "node:net";
import { intercept, isCalledByNode, observe } from "../intercept.ts";
import type { TrackedCall, CallTracker } from "./call-tracker.ts";

interface Write {
  by: TrackedCall | undefined;
  /** How much had been read by then. */
  readBefore: number;
}

/** Knows who last wrote to each connection. What comes back is that call's, even if another opened it for a pool. */
export class Sockets {
  readonly #lastWrites = new Map<Socket, Write>();
  readonly #unreferenced = new Set<Socket>();
  #readAt = Number.NEGATIVE_INFINITY;

  constructor(tracker: CallTracker) {
    for (const method of ["_write", "_writev"]) {
      observe(Socket.prototype, method, (socket) => socket instanceof Socket && this.#wrote(socket, tracker.tracked));
    }
    observe(Socket.prototype, "unref", (socket) => {
      if (socket instanceof Socket && !isCalledByNode()) this.#unreferenced.add(socket);
    });
    intercept(Socket.prototype, "push", (original, socket) => {
      const write = socket instanceof Socket && this.#lastWrites.get(socket);
      if (write) tracker.handOverTo(write.by);
      this.#readAt = performance.now();
      return original();
    });
  }

  /** Whether one may still hear something although it keeps nothing alive. */
  get hasUnreferenced(): boolean {
    for (const socket of this.#unreferenced) if (socket.destroyed) this.#unreferenced.delete(socket);
    return this.#unreferenced.size > 0;
  }

  /** When any last received something. */
  get readAt(): number {
    return this.#readAt;
  }

  /** Who wrote to those that are listened to, and have had no answer. */
  get unanswered(): (TrackedCall | undefined)[] {
    const waiting = [...this.#lastWrites].filter(
      ([socket, { readBefore }]) =>
        socket.bytesRead === readBefore && socket.listenerCount("data") + socket.listenerCount("readable") > 0,
    );
    return waiting.map(([, { by }]) => by);
  }

  #wrote(socket: Socket, by: TrackedCall | undefined): void {
    // What a server writes is itself an answer.
    if (socket.destroyed || Reflect.get(socket, "server")) return;
    if (!this.#lastWrites.has(socket)) socket.once("close", () => this.#lastWrites.delete(socket));
    this.#lastWrites.set(socket, { by, readBefore: socket.bytesRead });
  }
}
