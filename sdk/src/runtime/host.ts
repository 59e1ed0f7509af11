import type { RunnerServices } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { Locate } from "../authoring/manifest.ts";

/** All that differs between a runner process and `testDag`. Time-outs are the host's job. */
export interface Host extends RunnerServices {
  signal: AbortSignal;
  locate: Locate;
  /** A later value for a key replaces the earlier. */
  pushXcom(key: string, data: Encoded): void;
  /** Told what was thrown, as it was, when a call fails. */
  onThrown?(thrown: unknown): void;
}
