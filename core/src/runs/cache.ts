import type { Encoded } from "../values/codec.ts";

/** What a success is kept under. A runner gives plain digests, and its worker hashes them again with a secret key. */
export interface CacheKey {
  /** Of what the body was given: its input, its arguments, its item and the params. */
  given: string;
  /** As JSON, all else that it read. */
  reads: string;
  /** Of `given`, and of those reads with their answers. */
  id: string;
}

/** What became of `cache` in one success. */
export type CacheUse =
  { type: "reused"; runId: string } | { type: "kept"; key: CacheKey } | { type: "notKept"; because: string };

export interface CachedResult {
  /** The run whose task really ran. */
  runId: string;
  output?: Encoded;
  xcoms: [key: string, data: Encoded][];
}

export interface CacheServices {
  /** The `reads` of recent successes of this task that were given the same. */
  findCachedReads(this: void, given: string): Promise<string[]>;
  /** The newest success under any of these ids, if it is young enough and still stands. */
  readCached(this: void, ids: string[]): Promise<CachedResult | undefined>;
}

/** For a run that has no earlier ones. */
export const EMPTY_CACHE: CacheServices = { findCachedReads: async () => [], readCached: async () => undefined };
