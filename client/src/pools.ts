/** A limit on how many tasks run at once, across DAGs. */
export interface Pool {
  /** What a task's `pool` option calls it. */
  name: string;
  /** How many slots it has. */
  slots: number;
  /** How many calls may start in what time, such as "100/1m". */
  rate: string | null;
  /** By the tasks that are queued or running in it. */
  used: number;
  /** A note on what it is for. */
  description: string | null;
}

export const POOL = { name: true, slots: true, rate: true, used: true, description: true } as const;

/** What an import of pools did, by their names. */
export interface ImportedPools {
  /** Those that are new. */
  added: string[];
  /** Those that had other settings. */
  replaced: string[];
  /** Those that were already as in the file. */
  unchanged: string[];
  /** How they differ from what they were in Airflow. */
  notes: string[];
}

export const IMPORTED_POOLS = { added: true, replaced: true, unchanged: true, notes: true } as const;
