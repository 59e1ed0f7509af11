import { LIMITS } from "@zonda/core/limits";
import type { CachedResult, CacheUse } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Context } from "../../authoring/context.ts";
import type { Step } from "../../authoring/operators/operation.ts";
import { CallScope } from "../call-scope.ts";
import type { Host } from "../host.ts";
import { digestOf } from "./digest.ts";
import { type Read, RecordedReads, unrecorded } from "./recorded-reads.ts";

/** One body under `cache`. An earlier success stands for it if that was given the same, and all that it read is the same. */
export class TaskCache {
  /** The scope to make the call in. */
  readonly call: CallScope;
  readonly #host: Host;
  readonly #reads: RecordedReads;
  #given = "";
  #reused: string | undefined;

  constructor({ dag, execution, host }: CallScope) {
    this.#host = host;
    this.#reads = new RecordedReads(host);
    this.call = new CallScope(dag, execution, this.#reads.recordingHost());
  }

  recording(ctx: Context): Context {
    return this.#reads.recordingContext(ctx);
  }

  around(body: Step): Step {
    return async (step) => {
      const [ctx, args] = [unrecorded(step.ctx), step.args];
      this.#given = digestOf([ctx.input, args, Reflect.get(ctx, "item"), ctx.params]);
      // A clear does not reset the count of attempts, so a task that is cleared runs for real.
      const cached = ctx.attempt === 1 ? await this.#find(ctx) : undefined;
      if (!cached) return body(step);
      this.#reused = cached.runId;
      for (const [key, data] of cached.xcoms) this.#host.pushXcom(key, data);
      return { output: cached.output === undefined ? undefined : decode(cached.output) };
    };
  }

  /** Once the body has succeeded. */
  use(): CacheUse {
    if (this.#reused !== undefined) return { type: "reused", runId: this.#reused };
    const { answers, whyNotReusable } = this.#reads;
    if (whyNotReusable) return { type: "notKept", because: whyNotReusable };
    if (answers.size > LIMITS.cachedReads)
      return { type: "notKept", because: `it read more than the limit of ${LIMITS.cachedReads} things` };
    const sorted = [...answers.keys()].sort();
    const reads = `[${sorted.join()}]`;
    const id = this.#idOf(
      reads,
      sorted.map((read) => answers.get(read)),
    );
    return { type: "kept", key: { given: this.#given, reads, id } };
  }

  async #find(ctx: Context): Promise<CachedResult | undefined> {
    const ids: string[] = [];
    for (const reads of await this.#host.findCachedReads(this.#given)) {
      const repeated = (JSON.parse(reads) as Read[]).map((read) => this.#reads.repeat(ctx, read));
      // The body may not need what can't be read now, and if it does, the error is its own to see.
      const answers = await Promise.all(repeated).catch(() => undefined);
      if (answers) ids.push(this.#idOf(reads, answers));
    }
    return ids.length > 0 ? this.#host.readCached(ids) : undefined;
  }

  #idOf(reads: string, answers: unknown[]): string {
    return digestOf([this.#given, reads, answers]);
  }
}
