import { TRIGGER_OUTCOMES } from "@zonda/core/admission";
import { RUN_STATES, RUN_TYPES, TASK_STATES } from "@zonda/core/runs";
import { apiError } from "../errors.ts";
import { builder } from "./builder.ts";

const INSTANT = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

builder.scalarType("DateTime", {
  description: "An instant in ISO 8601 with its offset, such as 2026-03-04T05:06:07.000Z.",
  serialize: (date) => date.toISOString(),
  parseValue(text) {
    const day = typeof text === "string" ? INSTANT.exec(text)?.[1] : undefined;
    // Date would read 30 February as a day in March.
    const isReal = day !== undefined && new Date(day).toJSON()?.startsWith(day);
    const date = new Date(isReal ? String(text) : Number.NaN);
    if (date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999) return date;
    throw apiError("INVALID", "A DateTime is a real date and time with its offset, such as 2026-03-04T05:06:07Z.");
  },
});

builder.scalarType("JSON", {
  description: "Any JSON value.",
  serialize: (value) => value,
  parseValue: (value) => value,
});

/** The values of an enum, spelled as in the SDK. */
export function described<Value extends string>(
  values: readonly Value[],
  meanings: Record<Value, string>,
): Record<string, { value: Value; description: string }> {
  return Object.fromEntries(values.map((value) => [value, { value, description: meanings[value] }]));
}

export const RunStateEnum = builder.enumType("RunState", {
  description: "Where a run stands.",
  values: described(RUN_STATES, {
    queued: "Waiting for room under its DAG's `maxActiveRuns`.",
    running: "Under way.",
    success: "Ended, and no task failed.",
    failed: "Ended, and a task or the run itself failed.",
    cancelled: "Stopped by someone.",
  }),
});

export const TriggerOutcomeEnum = builder.enumType("TriggerOutcome", {
  description: "What became of a trigger. One that is repeated with its `runId` has the same outcome.",
  values: described(TRIGGER_OUTCOMES, {
    created: "It made the run.",
    skipped: "Its key was full, so it was given a run that was already active.",
    merged: "A debounced run of its key had not started, and took its params.",
  }),
});

export const RunTypeEnum = builder.enumType("RunType", {
  description: "What made a run.",
  values: described(RUN_TYPES, {
    scheduled: "Its DAG's schedule.",
    manual: "A trigger.",
    backfill: "A backfill.",
    asset: "An update of an asset.",
  }),
});

export const TaskStateEnum = builder.enumType("TaskState", {
  description: "Where one task of one run stands.",
  values: described(TASK_STATES, {
    pending: "Waiting for its upstream tasks.",
    scheduled: "Ready, and waiting for room under a limit.",
    queued: "Waiting for a worker.",
    running: "Its code is running.",
    waiting: "Waiting for something outside, with no process.",
    up_for_retry: "Failed, and to be tried again.",
    success: "Succeeded.",
    failed: "Failed, with no retry left.",
    cancelled: "Stopped with its run.",
    skipped: "Skipped by its code or its trigger rule.",
    upstream_failed: "Not run, because an upstream task failed.",
  }),
});
