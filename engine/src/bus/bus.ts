import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { Batcher } from "../database/batcher.ts";
import { WakeUp } from "./wake-up.ts";

/** Carries hints between processes. It may lose some. */
export interface Relay {
  /** `onGap` is called when messages may have been missed. */
  listen(onMessage: (message: string) => void, onGap: () => void): Promise<void>;
  publish(message: string): Promise<void>;
  close(): Promise<void>;
}

/** So that a message stays under the 8,000 bytes of a NOTIFY. */
const TOPICS_PER_MESSAGE = 30;

/** Hints that something changed. Listeners read the change from the database, and also look now and then unasked. */
export class Bus {
  readonly #relay: Relay | undefined;
  readonly #lookEveryMs: number;
  readonly #log: Logger;
  readonly #origin = randomUUID();
  readonly #bells = new Map<string, Set<WakeUp>>();
  readonly #outgoing = new Batcher<readonly string[]>((batch) => this.#publish([...new Set(batch.flat())]));

  private constructor(relay: Relay | undefined, lookEveryMs: number, log: Logger) {
    this.#relay = relay;
    this.#lookEveryMs = lookEveryMs;
    this.#log = log;
  }

  static async open(relay: Relay | undefined, lookEveryMs: number, log: Logger): Promise<Bus> {
    const bus = new Bus(relay, lookEveryMs, log);
    const onMessage = (message: string): void => {
      const [origin, ...topics] = message.split("\n");
      if (origin !== bus.#origin) bus.#ring(topics);
    };
    try {
      await relay?.listen(onMessage, () => bus.#ring([...bus.#bells.keys()]));
    } catch (error) {
      await relay?.close();
      throw error;
    }
    return bus;
  }

  announce(...topics: string[]): void {
    this.#ring(topics);
    if (this.#relay && topics.length > 0) void this.#outgoing.add(topics);
  }

  /**
   * Yields at once, and again whenever it is time to look, until `signal` aborts. Hints that come while the consumer
   * is busy merge into one, so a slow consumer costs no memory. `nextLook` can ask for a look at a certain time.
   */
  async *looks(topics: readonly string[], signal: AbortSignal, nextLookMs?: () => number): AsyncGenerator<void> {
    const bell = new WakeUp();
    const ring = (): void => bell.signal();
    for (const topic of topics) this.#bells.set(topic, (this.#bells.get(topic) ?? new Set()).add(bell));
    signal.addEventListener("abort", ring);
    try {
      while (!signal.aborted) {
        yield;
        await bell.wait(Math.min(this.#lookEveryMs, nextLookMs?.() ?? Infinity));
      }
    } finally {
      signal.removeEventListener("abort", ring);
      for (const topic of topics) {
        const bells = this.#bells.get(topic);
        if (bells?.delete(bell) && bells.size === 0) this.#bells.delete(topic);
      }
    }
  }

  async close(): Promise<void> {
    await this.#outgoing.idle();
    await this.#relay?.close();
  }

  #ring(topics: readonly string[]): void {
    for (const topic of topics) for (const bell of this.#bells.get(topic) ?? []) bell.signal();
  }

  async #publish(topics: readonly string[]): Promise<void> {
    try {
      for (let start = 0; start < topics.length; start += TOPICS_PER_MESSAGE) {
        await this.#relay?.publish([this.#origin, ...topics.slice(start, start + TOPICS_PER_MESSAGE)].join("\n"));
      }
    } catch (error) {
      this.#log.debug({ err: error }, "A hint was not relayed.");
    }
  }
}
