import type { Encoded } from "../values/codec.ts";

/** The values of any task of any run, whatever its state. */
export interface ValueQuery {
  dagId: string;
  runId: string;
  taskId: string;
  /** Of an instance that has several of these, the one that comes first in the alphabet. */
  names: ("output" | `xcom:${string}`)[];
  /** By default, all of the task's instances. */
  mapIndexes?: number[];
  /** Also the runs up to that one's logical date, or only the latest of them that has such a value. */
  earlierRuns?: "all" | "latest";
}

export interface FoundValue {
  runId: string;
  mapIndex: number;
  data: Encoded;
}

export interface AssetUpdateQuery {
  uri: string;
  /** Both ends count. */
  from?: Date;
  to?: Date;
  newestFirst: boolean;
  limit?: number;
}

/** The three ids are empty if no task made it. */
export interface SeenAssetUpdate {
  id: string;
  uri: string;
  dagId: string;
  runId: string;
  taskId: string;
  mapIndex: number;
  at: Date;
  data?: Encoded;
}

/** What Airflow's tasks can look up, beyond what a TypeScript task can. */
export interface LookupServices {
  /** By map index, and then by logical date. */
  findValues(query: ValueQuery): Promise<FoundValue[]>;
  /** The map indexes that have such a value, in order. */
  listValues(query: Omit<ValueQuery, "mapIndexes" | "earlierRuns">): Promise<number[]>;
  findAssetUpdates(query: AssetUpdateQuery): Promise<SeenAssetUpdate[]>;
}
