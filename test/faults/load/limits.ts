import type { Evidence } from "../evidence.ts";
import { attemptOf } from "../ledger.ts";
import { runsOf } from "./queries.ts";

export const LIMITS_HOLD = "no limit is exceeded";

interface Limit {
  name: string;
  most: number;
  /** By task id. */
  weights: Record<string, number>;
  perRun?: boolean;
}

interface Span {
  from: number;
  to: number;
  weight: number;
  group: string;
}

export function* tooManyTasks(
  { starts, attempts }: Evidence,
  { name, most, weights, perRun }: Limit,
): Iterable<string> {
  const peak = peakOf(
    starts.map((start) => ({
      from: start.at,
      // An attempt that was given up is no longer current, though its runner may go on.
      to: Math.min(start.endedAt ?? Infinity, attempts.get(attemptOf(start))?.endedAt?.getTime() ?? Infinity),
      weight: weights[start.taskId] ?? 0,
      group: perRun ? start.runId : "",
    })),
  );
  if (peak > most) yield `${name} allows ${most}, and had ${peak}`;
}

export function* tooManyRuns(evidence: Evidence, dagId: string, most: number): Iterable<string> {
  const peak = peakOf(
    runsOf(evidence, dagId).map(({ startedAt, endedAt }) => ({
      from: startedAt?.getTime() ?? Infinity,
      to: endedAt?.getTime() ?? Infinity,
      weight: 1,
      group: "",
    })),
  );
  if (peak > most) yield `${dagId} allows ${most} runs, and had ${peak}`;
}

function peakOf(spans: Span[]): number {
  const steps = spans
    .filter(({ from, to }) => from < to)
    .flatMap(({ from, to, weight, group }) => [
      { at: from, change: weight, group },
      { at: to, change: -weight, group },
    ]);
  const levels = new Map<string, number>();
  let peak = 0;
  for (const { change, group } of steps.toSorted((a, b) => a.at - b.at || a.change - b.change)) {
    const level = (levels.get(group) ?? 0) + change;
    levels.set(group, level);
    peak = Math.max(peak, level);
  }
  return peak;
}
