import type { Dag } from "zonda";
import type { Trial } from "../evidence.ts";
import type { Routine } from "../users.ts";
import type { Kit } from "./kit.ts";

/** Yields whatever breaks it. */
export type Check = (trial: Trial) => Iterable<string>;

/** One part of the load. Its file is also deployed, so it imports only types from the files that run a trial. */
export interface Part extends Routine {
  /** No other part may use its tasks' ids. */
  dags(kit: Kit): Dag[];
  /** The tasks that have no retries, stated apart from the manifests that Zonda makes. */
  withoutRetries?: string[];
  /** A query that selects no column, and has a row while work is owed that no open run shows. */
  owed?: string;
  /** Parts may share the name of a check. */
  checks?: Record<string, Check>;
}
