/** A length of time. Its months are counted first, on the calendar of UTC. */
export interface Delta {
  months?: number;
  ms: number;
}

/** What a schedule needs, beside its form, to give the dates of one of Airflow's timetables. */
export interface AirflowTiming {
  /** How far back from its tick a run's interval reaches. With it, an `every` runs at each tick, as `at` does. */
  interval?: Delta;
  /** Of `at` with no start: whether the first run is for the tick that has passed, or how old that may be. */
  runImmediately?: true | number;
  /** Of `dates`: a manual run takes the interval of the latest run that is due. */
  restrictToEvents?: boolean;
  /** Of `dates` that a custom timetable gave. */
  listed?: ListedRuns;
}

/** Which run comes next when some were missed: the first of those, the last of those, or the next that is not yet due. */
export type Resumption = "earliest" | "latest" | "coming";

export interface ListedRuns {
  /** For each of the dates, the time from it to the end of its interval, and to when it is due. */
  spans: [endMs: number, dueMs: number][];
  /** Without catch-up, for a DAG that has had no scheduled run, and for one that has. */
  first: Resumption;
  later: Resumption;
  /** The timetable has more runs. The last one listed is there to fail, so that the schedule does not end unnoticed. */
  goesOn?: boolean;
}
