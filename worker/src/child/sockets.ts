import { Socket } from "node:net";
import { observe } from "./observe.ts";

/** On a WebSocket either side speaks when it likes. */
const UPGRADE = /^GET [^]*\r\nupgrade: websocket\r\n/i;
/** With these a client of Redis listens, as a queue's worker or a subscriber does, for as long as it lives. */
const LISTEN = /^\*\d+\r\n\$\d+\r\n(b[lrz]\w*(pop|move)\w*|xread\w*|[ps]?subscribe)\r\n/i;

interface Turn {
  at: number;
  /** How much had been read by then. Absent if no answer is due. */
  readBefore?: number;
}

/** Tells a connection that waits for an answer from one that is idle in a pool: on the first, this side spoke last. */
export class Sockets {
  /** Each that is open, with when it last connected or wrote. */
  readonly #open = new Map<Socket, Turn>();
  /** Those whose answer may still be coming in. */
  readonly #asked = new Set<Socket>();
  readonly #unreferenced = new WeakSet<Socket>();
  readonly #upgraded = new WeakSet<Socket>();

  constructor() {
    const on = (method: string, seen: (socket: Socket, first: unknown) => void): void =>
      observe(Socket.prototype, method, (self, [first]) => self instanceof Socket && seen(self, first));
    on("connect", (socket) => this.#note(socket, false));
    for (const method of ["_write", "_writev"]) on(method, (socket, data) => this.#wrote(socket, data));
    on("unref", (socket) => this.#unreferenced.add(socket));
    on("ref", (socket) => this.#unreferenced.delete(socket));
  }

  /** Changes whenever one that has asked since `forgetAnswered` reads or writes. Empty if there is none. */
  get traffic(): string {
    const live = [...this.#asked].filter((socket) => !this.#unreferenced.has(socket));
    return live.map((socket) => `${socket.bytesRead} ${this.#open.get(socket)?.at}`).join();
  }

  forgetAnswered(): void {
    for (const socket of this.#asked) if (!this.#isBusy(socket)) this.#asked.delete(socket);
  }

  busy(): Socket | undefined {
    for (const socket of this.#open.keys()) if (this.#isBusy(socket)) return socket;
    return undefined;
  }

  #isBusy(socket: Socket): boolean {
    if (socket.destroyed || this.#unreferenced.has(socket)) return false;
    if (socket.connecting || Reflect.get(socket, "secureConnecting") || socket.writableLength > 0) return true;
    // One that only sends, as a logger's does, has nobody listening.
    const isHeard = socket.listenerCount("data") + socket.listenerCount("readable") > 0;
    return isHeard && socket.writable && socket.bytesRead === this.#open.get(socket)?.readBefore;
  }

  #wrote(socket: Socket, data: unknown): void {
    const text = typeof data === "string" ? data : "";
    this.#note(socket, !this.#upgraded.has(socket) && !LISTEN.test(text));
    if (UPGRADE.test(text)) this.#upgraded.add(socket);
  }

  #note(socket: Socket, isQuestion: boolean): void {
    // What a server writes is itself an answer.
    if (socket.destroyed || Reflect.get(socket, "server")) return;
    if (!this.#open.has(socket)) socket.once("close", () => (this.#open.delete(socket), this.#asked.delete(socket)));
    this.#open.set(socket, { at: performance.now(), readBefore: isQuestion ? socket.bytesRead : undefined });
    if (isQuestion) this.#asked.add(socket);
    else this.#asked.delete(socket);
  }
}
