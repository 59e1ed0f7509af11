import type { PythonWork, RunnerServices } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { Locate } from "../authoring/manifest.ts";

/** All that differs between a runner process and `testDag`. Time-outs are the host's job. */
export interface Host extends RunnerServices {
  signal: AbortSignal;
  locate: Locate;
  /** A later value for a key replaces the earlier. */
  pushXcom(key: string, data: Encoded): void;
  /** If the call then succeeds, the worker goes on with it in Python, and that gives its outcome. */
  handToPython(work: PythonWork): void;
  /** Told what was thrown, as it was, when a call fails. */
  onThrown?(thrown: unknown): void;
}
