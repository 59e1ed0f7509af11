export interface Reading {
  /** The same words at every size. */
  what: string;
  value: number;
  unit: string;
}

export interface Scenario {
  /** What `size` counts, such as "DAG files". */
  counts: string;
  size: number;
  /** Throws if the work came out wrong. */
  measure(size: number): Promise<Reading[]>;
}
