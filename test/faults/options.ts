import type { Safeguard } from "./private-build.ts";

export interface Options {
  /** The folder of a built package. */
  package: string;
  seed: number;
  faults: number;
  /** How many faults are begun together, before recovery is awaited. */
  overlap: number;
  servers: number;
  workers: number;
  redis: boolean;
  leaseMs: number;
  /** Between two triggers of the pipeline. */
  everyMs: number;
  /** How long recovery may take. */
  withinMs: number;
  /** The names of the faults to draw from. Default all. */
  only?: string[];
  without?: Safeguard;
  say(this: void, line: string): void;
}
