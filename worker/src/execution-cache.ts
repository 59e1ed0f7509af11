import { type Masker, secretsHeldBy } from "@zonda/core/masking";
import type { CacheServices, Outcome } from "@zonda/core/runs";
import type { Engine } from "@zonda/engine";
import { findCachedReads, readCached, storedDigest } from "@zonda/engine/cache";
import type { Claim } from "@zonda/engine/executions";
import type { Lease } from "./lease.ts";

/** One execution's `cache`. Its masker learns the secrets in a result that is reused. */
export class ExecutionCache {
  readonly services: CacheServices;
  readonly #masker: Masker;
  readonly #stored: (digest: string) => string;

  constructor(engine: Engine, lease: Lease, claim: Claim, masker: Masker) {
    this.#masker = masker;
    this.#stored = (digest) => storedDigest(engine, claim, digest);
    this.services = {
      findCachedReads: (given) => lease.persist(() => findCachedReads(engine, claim, given)),
      async readCached(ids) {
        const cached = await lease.persist(() => readCached(engine, claim, ids));
        masker.add(cached?.secrets ?? []);
        return cached && { runId: cached.runId, output: cached.output, xcoms: cached.xcoms };
      },
    };
  }

  /** The outcome, with its key as that may be stored. */
  close(outcome: Outcome): Outcome {
    if (outcome.type !== "success" || outcome.cache?.type !== "kept") return outcome;
    const { given, reads, id } = outcome.cache.key;
    if (secretsHeldBy(JSON.parse(reads), this.#masker).length > 0)
      return { ...outcome, cache: { type: "notKept", because: "the name of something that it read holds a secret" } };
    return { ...outcome, cache: { type: "kept", key: { given: this.#stored(given), reads, id: this.#stored(id) } } };
  }
}
