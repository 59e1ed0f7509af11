import { calendarDay } from "../time/calendar-day.ts";
import { decode } from "../values/codec.ts";
import type { RunFacts } from "./execution.ts";

/** The run that a task is part of. */
export interface RunInfo {
  /** The id of the run's DAG. */
  dagId: string;
  /** Unique within the DAG. */
  runId: string;
  /** The value of the param that the DAG's `perKey` names, as text. Absent if the DAG has none. */
  key?: string;
  /** What its trigger labelled it with. They never change. */
  labels: Record<string, string>;
  /** What started the run. */
  type: "scheduled" | "manual" | "backfill" | "asset";
  /** The date that the run is for. Runs may share one: `runId` is the key. */
  logicalDate: Date;
  /** The time that the run covers, from `start` up to but not including `end`. With no schedule it is empty. */
  interval: {
    /** Its first instant. */
    start: Date;
    /** The first instant after it. */
    end: Date;
  };
  /** When the run was meant to start. */
  dueAt: Date;
  /** The asset updates that started it, oldest first. */
  assets: {
    /** The asset's. */
    uri: string;
    /** The DAG that updated it. Empty if it was updated through the API. */
    dagId: string;
    /** The run that updated it. Empty if it was updated through the API. */
    runId: string;
    /** What the update was given. Nothing has checked its form. */
    data?: unknown;
  }[];
  /** `interval.end` of the newest earlier run that succeeded, fixed when this one starts. */
  previousSuccess?: Date;
  /** The run's page. */
  url: string;
  /** The logical date as YYYY-MM-DD in the DAG's time zone. */
  ds: string;
}

/** A run's address depends on the settings of whoever asks, and is not stored. */
export type StoredRunFacts = Omit<RunFacts, "url">;

/** Every Date is a copy, since a body may change the one that it is given. */
export function runInfo(run: StoredRunFacts, timezone: string): Omit<RunInfo, "url"> {
  return {
    dagId: run.dagId,
    runId: run.runId,
    ...(run.perKey !== undefined && { key: run.perKey }),
    labels: { ...run.labels },
    type: run.type,
    logicalDate: new Date(run.logicalDate),
    interval: { start: new Date(run.intervalStart), end: new Date(run.intervalEnd) },
    dueAt: new Date(run.dueAt),
    assets: run.assets.map(({ uri, dagId, runId, data }) => ({
      uri,
      dagId,
      runId,
      ...(data !== undefined && { data: decode(data) }),
    })),
    previousSuccess: run.previousSuccess ? new Date(run.previousSuccess) : undefined,
    ds: calendarDay(run.logicalDate, timezone),
  };
}
