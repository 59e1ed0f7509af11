import type { QueryResult } from "@zonda/client";
import { inline } from "../terminal/text.ts";

export const SCHEDULE = {
  schedule: { kind: true, description: true, timezone: true, catchup: true, expression: true },
  paused: true,
  nextDueAt: true,
} as const;

export type ScheduleAnswer = QueryResult<{ dag: typeof SCHEDULE }>["dag"];

export function scheduleJson({ schedule, paused, nextDueAt }: ScheduleAnswer): ScheduleAnswer {
  return { schedule, paused, nextDueAt };
}

export function unpauseAdvice(dagId: string): string {
  return `Switch its schedule on with: zonda dags unpause ${inline(dagId)}`;
}
