import type { Safeguard } from "./private-build.ts";

export interface Options {
  /** The folder of a built package. */
  package: string;
  seed: number;
  /** How many must hit something. */
  faults: number;
  /** How many faults are begun together, before recovery is awaited. */
  overlap: number;
  servers: number;
  workers: number;
  redis: boolean;
  /** In place of one Redis. */
  redisNodes?: "sentinel" | "cluster";
  /** What stands beside PostgreSQL: a synchronous standby, or PgBouncer in transaction mode. */
  postgres?: "standby" | "pooler";
  /** Each process runs in a network namespace of its own. It needs root. */
  hosts?: boolean;
  /** The database, each process's standard output and each worker's TMPDIR are on small disks. It needs root. */
  disks?: boolean;
  /** The names of the load's parts. Default all. */
  load?: string[];
  leaseMs: number;
  /** Between two turns of each part of the load. */
  everyMs: number;
  /** How long recovery may take. */
  withinMs: number;
  /** The names of the faults to draw from. Default all but the slow ones. */
  only?: string[];
  without?: Safeguard;
  /** Ends the trial early, with nothing left behind. */
  signal?: AbortSignal;
  say(this: void, line: string): void;
}
