import { hostname } from "node:os";
import type { Logger } from "pino";
import type { Milestone } from "./milestones.ts";
import { attributes, type Span, spanOf } from "./spans.ts";

export interface TraceSettings {
  /** Of an OTLP/HTTP receiver, with its path. */
  url: string;
  headers: Record<string, string>;
  serviceName: string;
}

const SEND_EVERY_MS = 1_000;
const SPANS_PER_REQUEST = 1_000;
const SPANS_HELD = 10_000;
const REQUEST_MS = 5_000;
const CLOSING_MS = 2_000;

/** Sends spans in the background. While the collector is away it holds a bounded number, and drops the rest. */
export class TraceExporter {
  readonly #settings: TraceSettings;
  readonly #log: Logger;
  readonly #held: Span[] = [];
  readonly #timer = setInterval(() => void this.#flush(), SEND_EVERY_MS).unref();
  #flushing: Promise<void> | undefined;
  #request = new AbortController();
  #isFailing = false;

  constructor(settings: TraceSettings, log: Logger) {
    this.#settings = settings;
    this.#log = log;
  }

  add(milestone: Milestone): void {
    const span = this.#held.length < SPANS_HELD && spanOf(milestone);
    if (span) this.#held.push(span);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    const patience = setTimeout(() => this.#request.abort(), CLOSING_MS);
    await this.#flush();
    clearTimeout(patience);
  }

  #flush(): Promise<void> {
    return (this.#flushing ??= this.#sendAll().finally(() => {
      this.#flushing = undefined;
    }));
  }

  async #sendAll(): Promise<void> {
    try {
      while (this.#held.length > 0) await this.#sendSome();
    } catch (error) {
      if (!this.#isFailing) this.#log.warn({ err: error }, "Traces can't be sent. Runs are not affected.");
      this.#isFailing = true;
    }
  }

  async #sendSome(): Promise<void> {
    const { url, headers, serviceName } = this.#settings;
    const spans = this.#held.slice(0, SPANS_PER_REQUEST);
    const resource = { attributes: attributes({ "service.name": serviceName, "host.name": hostname() }) };
    const request = (this.#request = new AbortController());
    const patience = setTimeout(() => request.abort(new Error("The collector did not answer.")), REQUEST_MS);
    const response = await fetch(url, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ scope: { name: "zonda" }, spans }] }] }),
      // The headers may hold a key.
      redirect: "error",
      signal: request.signal,
    }).finally(() => clearTimeout(patience));
    await response.body?.cancel();
    const isWorthRepeating = [429, 502, 503, 504].includes(response.status);
    if (!isWorthRepeating) this.#held.splice(0, spans.length);
    if (!response.ok) throw new Error(`The collector answered ${response.status}.`);
    this.#isFailing = false;
  }
}
