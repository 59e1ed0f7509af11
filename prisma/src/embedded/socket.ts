import { Duplex } from "node:stream";
import { greeting, Request, split, typeOf } from "./wire.ts";

/** Stands where `pg` expects a TCP socket, and gathers what it writes into whole requests. */
export class SessionSocket extends Duplex {
  /** Each is the messages up to a Query or a Sync, and is answered with one ReadyForQuery. */
  readonly requests: Buffer[][] = [];
  readonly #onRequest: () => void;
  #unfinished: Buffer[] = [];
  #greeted = false;

  constructor(onRequest: () => void) {
    super();
    this.#onRequest = onRequest;
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  override _read(): void {}

  // `pg` never splits a message between two writes.
  override _write(bytes: Buffer, _encoding: BufferEncoding, done: () => void): void {
    if (this.#greeted) for (const message of split(bytes)) this.#receive(message);
    else this.push(greeting);
    this.#greeted = true;
    done();
  }

  #receive(message: Buffer): void {
    const type = typeOf(message);
    if (type === Request.terminate) return void this.destroy();
    this.#unfinished.push(message);
    if (type === Request.query || type === Request.sync) {
      this.requests.push(this.#unfinished);
      this.#unfinished = [];
      this.#onRequest();
    }
  }
}
