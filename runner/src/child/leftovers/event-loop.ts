import { setImmediate } from "node:timers/promises";
import { ownSleep, ownTimeout } from "./timers.ts";

type Channel = NonNullable<typeof process.channel>;

const EMPTY_WITHIN_MS = 5;

/** Node's names for what keeps it alive, each with ours. */
const KINDS = [
  [/^Timeout/, "timer"],
  [/ServerWrap$/, "server"],
  [/^(TCP|TLS|UDP|Pipe)\w*Wrap$/, "connection"],
  [/^Process/, "process"],
  [/Req|Immediate|(Write|Connect|Shutdown|Send|Query)Wrap/, "read or write"],
] as const;

export type Kind = (typeof KINDS)[number][1] | "thread" | "handle";

/** What keeps this process alive, apart from its line to the worker. */
export class EventLoop {
  readonly #channel: Channel;
  #own: string[] = [];
  #isTurning = false;
  #threads = 0;
  readonly #onEmpty: ((isEmpty: boolean) => void)[] = [];
  readonly #emptyTimeout = ownTimeout(() => this.#settle(false), EMPTY_WITHIN_MS).unref();

  constructor(channel: Channel) {
    this.#channel = channel;
    // Node lists no thread among its resources.
    process.on("worker", (thread) => {
      this.#threads++;
      thread.once("exit", () => this.#threads--);
    });
    process.on("beforeExit", () => {
      channel.ref();
      this.#settle(true);
    });
  }

  /** For just before the first call. What is alive then is Node's own, or that of a module that NODE_OPTIONS names. */
  noteOwnResources(): void {
    this.#own = process.getActiveResourcesInfo();
  }

  /** Node does not list compression, hashing or an addon's work. Only `becomesEmpty` shows those. */
  list(): Kind[] {
    this.#channel.unref();
    const names = process.getActiveResourcesInfo();
    const own = this.#isTurning ? [...this.#own, "Immediate"] : this.#own;
    for (const name of own) if (names.includes(name)) names.splice(names.indexOf(name), 1);
    const kinds = names.map((name): Kind => KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? "handle");
    return [...kinds, ...Array<Kind>(this.#threads).fill("thread")];
  }

  /** One turn, in which a rejection that nothing handles comes to light. */
  async turn(): Promise<void> {
    this.#isTurning = true;
    await setImmediate();
    this.#isTurning = false;
  }

  /** Until the next `list`, or message from the worker. */
  stayAlive(): void {
    this.#channel.ref();
  }

  /** With a timer that is not listed. */
  pause(ms: number): Promise<void> {
    this.stayAlive();
    return ownSleep(ms, undefined, { ref: false });
  }

  /** For when `list` is empty. Says whether, within a moment, Node came to where a script would exit. */
  becomesEmpty(): Promise<boolean> {
    if (this.#own.length > 0) return this.turn().then(() => true);
    this.#emptyTimeout.refresh();
    return new Promise((resolve) => this.#onEmpty.push(resolve));
  }

  #settle(isEmpty: boolean): void {
    for (const resolve of this.#onEmpty.splice(0)) resolve(isEmpty);
  }
}
