import assert from "node:assert";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

/** A run is written either by one statement that commits itself, or inside BEGIN and COMMIT. */
export type Commit = "statement" | "transaction";
export type Break = "cut" | "silence";

interface Link {
  client: Socket;
  server: Socket;
  isSilent: boolean;
}

/** In the values of each statement that writes a run. */
const RUN_WRITE = '"executionCount":';
/** PostgreSQL's ReadyForQuery, outside a transaction. */
const IDLE = Buffer.from("Z\0\0\0\x05I", "latin1");

/** A URL on loopback, or what gives the one to connect to now. */
type Target = string | (() => string);

/** Stands between one process and its PostgreSQL or Redis. */
export class FaultyProxy implements AsyncDisposable {
  /** One for each of its targets. Whatever breaks its connections breaks those to all of them. */
  readonly urls: string[] = [];
  readonly #listeners: Server[] = [];
  readonly #links = new Set<Link>();
  readonly #partitions: Break[] = [];
  readonly #traps = new Set<{ commit: Commit; how: Break; sprung(): void }>();

  static async to(targets: Target | Target[], host = "127.0.0.1"): Promise<FaultyProxy> {
    const proxy = new FaultyProxy();
    for (const target of [targets].flat()) {
      const current = (): URL => new URL(typeof target === "string" ? target : target());
      const listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) =>
        proxy.#accept(client, current()),
      );
      proxy.#listeners.push(listener);
      await once(listener.listen(0, host), "listening");
      proxy.urls.push(Object.assign(current(), { host: `${host}:${(listener.address() as AddressInfo).port}` }).href);
    }
    return proxy;
  }

  get url(): string {
    return this.urls[0] ?? assert.fail("The proxy has no target.");
  }

  /**
   * Breaks the connections that are open, and says whether there were any. A silenced one stays open at both ends, and
   * never carries another byte.
   */
  break(how: Break): boolean {
    const wasAny = [...this.#links].some(({ isSilent }) => !isSilent);
    for (const link of this.#links) this.#break(link, how);
    return wasAny;
  }

  /** Breaks every connection, and each new one until `meanwhile` is done. */
  async partition(meanwhile: () => Promise<unknown>, how: Break = "cut"): Promise<void> {
    this.#partitions.push(how);
    this.break(how);
    await meanwhile().finally(() => this.#partitions.splice(this.#partitions.indexOf(how), 1));
  }

  /** Breaks the connection that next commits a change to a run, before the reply. Says whether one did in time. */
  breakAfter(commit: Commit, how: Break, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const trap = { commit, how, sprung: () => resolve(true) };
      this.#traps.add(trap);
      signal.addEventListener("abort", () => {
        this.#traps.delete(trap);
        resolve(false);
      });
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.break("cut");
    await Promise.all(this.#listeners.map((listener) => once(listener.close(), "close")));
  }

  #accept(client: Socket, target: URL): void {
    if (this.#partitions.includes("cut")) return void client.destroy();
    const server = connect({ host: "127.0.0.1", port: Number(target.port), noDelay: true });
    const link = { client, server, isSilent: this.#partitions.length > 0 };
    this.#links.add(link);
    let isIdle = true;
    let writing: Commit | undefined;
    client.on("data", (bytes: Buffer) => {
      if (link.isSilent) return;
      if (bytes.includes(RUN_WRITE)) writing = isIdle ? "statement" : "transaction";
      server.write(bytes);
    });
    server.on("data", (bytes: Buffer) => {
      isIdle = bytes.subarray(-IDLE.length).equals(IDLE);
      const trap = [...this.#traps].find(({ commit }) => commit === writing);
      if (trap && isIdle && !link.isSilent) {
        this.#traps.delete(trap);
        this.#break(link, trap.how);
        trap.sprung();
      }
      if (isIdle) writing = undefined;
      if (!link.isSilent) client.write(bytes);
    });
    client.on("end", () => link.isSilent || server.end());
    client.on("error", () => link.isSilent || this.#break(link, "cut"));
    server.on("error", () => {});
    server.on("close", () => link.isSilent || client.end(() => this.#break(link, "cut")));
  }

  #break(link: Link, how: Break): void {
    link.isSilent = true;
    if (how === "silence") return;
    link.client.destroy();
    link.server.destroy();
    this.#links.delete(link);
  }
}
