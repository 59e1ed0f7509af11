import type { Api, CallOptions } from "./api.ts";

export interface RunInterval {
  /** The date that the run is for. */
  logicalDate: Date;
  /** The time that the run covers. */
  interval: {
    /** Its first instant. */
    start: Date;
    /** The first instant after it. */
    end: Date;
  };
}

/** A run that the schedule will make. */
export interface NextRun extends RunInterval {
  /** When it is meant to start. */
  dueAt: Date;
  /** The same in words, in the DAG's time zone: "covers X to Y, due Z". */
  coverage: string;
}

export const INTERVAL = { logicalDate: true, intervalStart: true, intervalEnd: true } as const;

export function intervalOf({
  logicalDate,
  intervalStart,
  intervalEnd,
}: Record<keyof typeof INTERVAL, string>): RunInterval {
  return {
    logicalDate: new Date(logicalDate),
    interval: { start: new Date(intervalStart), end: new Date(intervalEnd) },
  };
}

export async function readNextRuns(
  api: Api,
  id: string,
  { count, signal }: CallOptions & { count?: number },
): Promise<NextRun[]> {
  const nextRuns = { __args: { count }, ...INTERVAL, dueAt: true, coverage: true };
  const { dag } = await api.query({ dag: { __args: { id }, nextRuns } }, { signal });
  return dag.nextRuns.map((run) => ({ ...intervalOf(run), dueAt: new Date(run.dueAt), coverage: run.coverage }));
}
