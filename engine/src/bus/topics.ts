/** A topic says where to look, and nothing of what is there. */
export const topics = {
  /** A deploy changed DAGs or load errors. */
  dags: "dags",
  /** Some run was made, or changed state. */
  runs: "runs",
  /** Some due time was set. */
  timers: "timers",
  /** A run wants slots under a shared limit, or some came free. */
  admission: "admission",
  /** An instance began to wait on another run. */
  watchers: "watchers",
  /** An asset was updated. */
  assets: "assets",
  /** Some run of the DAG has a new revision. */
  dag: (dagId: string) => `dag:${dagId}`,
  /** The run has a new revision. */
  run: (runKey: string) => `run:${runKey}`,
  /** One of the run's logs grew. */
  logs: (runKey: string) => `logs:${runKey}`,
  /** One of the run's attempts reported progress. */
  progress: (runKey: string) => `progress:${runKey}`,
  /** One of the worker's executions is to stop. */
  worker: (id: string) => `worker:${id}`,
} as const;
