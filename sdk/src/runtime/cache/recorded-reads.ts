import { UNMAPPED } from "@zonda/core/runs";
import type { Context } from "../../authoring/context.ts";
import type { Host } from "../host.ts";
import { digestOf } from "./digest.ts";

/** A field of `ctx`, or a service with its arguments. */
export type Read = [field: string] | [service: ReadingService, args: unknown[]];

// Whatever is not named in these lists is taken at its worst: a field may differ by run, and a service changes something.
const READING_SERVICES = [
  "readValue",
  "readElementValues",
  "readVariable",
  "readConnection",
  "readState",
  "readStoreEntry",
  "readRuns",
  "readDag",
  "findValues",
  "listValues",
  "findAssetUpdates",
  "listVariables",
] as const;
const HARMLESS_SERVICES = new Set<unknown>(["declare", "keepRendered", "locate", "noteStart", "progress", "pushXcom"]);
const FIELDS_IN_KEY = new Set<unknown>(["dagId", "taskId", "params", "input", "item", "signal", "xcom", "state"]);
/** No other run could read the same. */
const UNIQUE_FIELDS = new Set<unknown>(["runId", "url"]);
const CHANGES: Record<string, string> = {
  writeState: "it set state",
  writeVariable: "it set a Variable",
  triggerRun: "it triggered a run",
  triggerNamedRun: "it triggered a run",
};

type ReadingService = (typeof READING_SERVICES)[number];

/** A registered symbol, so that an operator that was built on another copy of the package can use it. */
const UNRECORDED = Symbol.for("zonda.unrecorded");

/** The same context, whose fields can be read without narrowing what `cache` reuses. For what can't change the result. */
export function unrecorded(ctx: Context): Context {
  return (Reflect.get(ctx, UNRECORDED) as Context | undefined) ?? ctx;
}

/** Records all that a body learns through its context, and notices what a reuse of its result would leave undone. */
export class RecordedReads {
  /** By each `Read` as JSON, the digest of its answer. */
  readonly answers = new Map<string, string>();
  /** Why no other run may reuse the result. */
  whyNotReusable: string | undefined;
  readonly #host: Host;
  #ctx: Context | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** It records from the time that there is a context. What is read before that is in the body's input. */
  recordingHost(): Host {
    return new Proxy(this.#host, {
      get: (host, name: string) => {
        const member: unknown = Reflect.get(host, name);
        if (typeof member !== "function" || HARMLESS_SERVICES.has(name)) return member;
        return (...args: unknown[]): unknown => {
          const answer: unknown = Reflect.apply(member, host, args);
          // A schema may make of a Variable something that has no digest, so its text counts too.
          if (!this.#ctx && name !== "readVariable") return answer;
          if (isReading(name)) return this.#noteAnswer(name, args, answer);
          this.whyNotReusable ??= CHANGES[name] ?? `it changed something outside itself (${name})`;
          return answer;
        };
      },
    });
  }

  recordingContext(ctx: Context): Context {
    this.#ctx = ctx;
    return new Proxy(ctx, {
      get: (_, name) => {
        if (name === UNRECORDED) return ctx;
        const value: unknown = Reflect.get(ctx, name);
        if (typeof name === "string" && typeof value !== "function" && !FIELDS_IN_KEY.has(name)) this.#noteField(name);
        return value;
      },
    });
  }

  /** The digest of what the read gives in this run. */
  async repeat(ctx: Context, read: Read): Promise<string> {
    if (read.length === 1) return digestOf(Reflect.get(ctx, read[0]));
    return digestOf(await Reflect.apply(this.#host[read[0]], this.#host, read[1]));
  }

  #noteField(name: string): void {
    if (UNIQUE_FIELDS.has(name)) this.whyNotReusable ??= `it depends on ctx.${name}, which no other run has`;
    const read = JSON.stringify([name]);
    if (!this.answers.has(read)) this.answers.set(read, digestOf(Reflect.get(this.#ctx ?? {}, name)));
  }

  async #noteAnswer(service: ReadingService, args: unknown[], asked: unknown): Promise<unknown> {
    // In a mapped group, which instance is read depends on who asks.
    if (service === "readValue" && (this.#ctx?.mapIndex ?? UNMAPPED) !== UNMAPPED) this.#noteField("mapIndex");
    try {
      const answer = await asked;
      const [read, digest] = [JSON.stringify([service, args]), digestOf(answer)];
      if ((this.answers.get(read) ?? digest) !== digest) this.whyNotReusable ??= "something changed as it read it";
      this.answers.set(read, digest);
      return answer;
    } catch (error) {
      this.whyNotReusable ??= "one of its reads failed";
      throw error;
    }
  }
}

function isReading(name: string): name is ReadingService {
  return (READING_SERVICES as readonly string[]).includes(name);
}
