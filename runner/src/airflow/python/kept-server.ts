import type { ForkServer } from "./fork-server.ts";

/** A fork server that ends once no call has used it for a while. */
export class KeptServer {
  readonly server: ForkServer;
  readonly #timer: NodeJS.Timeout;
  #users = 0;
  #usedAt = performance.now();

  constructor(server: ForkServer, idleMs: number) {
    this.server = server;
    this.#timer = setTimeout(() => this.#users === 0 && server.kill(), idleMs).unref();
    void server.ended.then(() => clearTimeout(this.#timer));
  }

  get idleMs(): number {
    return this.#users > 0 ? 0 : performance.now() - this.#usedAt;
  }

  use(): Disposable {
    this.#users++;
    return {
      [Symbol.dispose]: () => {
        this.#users--;
        this.#usedAt = performance.now();
        if (this.server.isAlive) this.#timer.refresh();
      },
    };
  }
}
