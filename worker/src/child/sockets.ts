import { Socket } from "node:net";
import { observe } from "./observe.ts";

/** Tells a connection that waits for an answer from one that is idle in a pool: on the first, this side spoke last. */
export class Sockets {
  /** Each that is open, with how much it had read when it last wrote. */
  readonly #open = new Map<Socket, number | undefined>();
  readonly #unreferenced = new WeakSet<Socket>();
  #writes = 0;

  constructor() {
    const on = (method: string, seen: (socket: Socket) => void): void =>
      observe(Socket.prototype, method, (self) => self instanceof Socket && seen(self));
    on("connect", (socket) => this.#note(socket, undefined));
    for (const method of ["_write", "_writev"]) on(method, (socket) => this.#note(socket, socket.bytesRead));
    on("unref", (socket) => this.#unreferenced.add(socket));
    on("ref", (socket) => this.#unreferenced.delete(socket));
  }

  /** Changes whenever any of them reads or writes. Nothing if none is open that would keep a program alive. */
  get traffic(): string | undefined {
    const live = [...this.#open.keys()].filter((socket) => !this.#unreferenced.has(socket));
    return live.length > 0 ? `${this.#writes} ${live.reduce((sum, { bytesRead }) => sum + bytesRead, 0)}` : undefined;
  }

  busy(): Socket | undefined {
    for (const [socket, readBefore] of this.#open) {
      if (socket.destroyed || this.#unreferenced.has(socket)) continue;
      if (socket.connecting || Reflect.get(socket, "secureConnecting") || socket.writableLength > 0) return socket;
      // One that only sends, as a logger's does, has nobody listening.
      const isHeard = socket.listenerCount("data") + socket.listenerCount("readable") > 0;
      if (isHeard && socket.writable && socket.bytesRead === readBefore) return socket;
    }
    return undefined;
  }

  #note(socket: Socket, readBefore: number | undefined): void {
    // What a server writes is itself an answer.
    if (socket.destroyed || Reflect.get(socket, "server")) return;
    if (!this.#open.has(socket)) socket.once("close", () => this.#open.delete(socket));
    this.#open.set(socket, readBefore);
    this.#writes++;
  }
}
