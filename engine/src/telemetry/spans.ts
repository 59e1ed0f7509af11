import { createHash } from "node:crypto";
import { instanceName } from "@zonda/core/runs/execution";
import type { Attempt, Run } from "@zonda/core/planner/rows";
import type { Milestone } from "./milestones.ts";

type Attribute = { key: string; value: { stringValue: string } | { intValue: number } };

/** In OTLP's JSON encoding. */
export interface Span {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  kind: number;
  startTimeUnixNano: string;
  endTimeUnixNano: string;
  attributes: Attribute[];
  status: { code: number };
}

const INTERNAL = 1;
const STATUS = { unset: 0, error: 2 };

/**
 * A span is made whole when its run or attempt ends, by whichever process commits that. Its ids follow from the run,
 * so processes need pass nothing between them. A run that is cleared starts again, as another root of the same trace.
 */
export function spanOf(milestone: Milestone): Span | undefined {
  if (milestone.type !== "runEnded" && milestone.type !== "attemptEnded") return undefined;
  const { run } = milestone;
  const traceId = run.key.replaceAll("-", "");
  const runSpanId = spanId(run.key, run.startedAt?.getTime());
  const ofRun = { "zonda.dag.id": run.dagId, "zonda.run.id": run.runId };
  if (milestone.type === "runEnded") return { traceId, spanId: runSpanId, name: run.dagId, ...outcomeOf(run, ofRun) };

  const { attempt } = milestone;
  const { taskId, mapIndex, number } = attempt;
  const ofAttempt = { ...ofRun, "zonda.task.id": taskId, "zonda.task.map_index": mapIndex, "zonda.attempt": number };
  const ids = { traceId, spanId: spanId(run.key, instanceName(attempt), number), parentSpanId: runSpanId };
  return { ...ids, name: `${run.dagId}.${taskId}`, ...outcomeOf(attempt, ofAttempt) };
}

export function attributes(values: Record<string, string | number | undefined>): Attribute[] {
  return Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: typeof value === "string" ? { stringValue: value } : { intValue: value } },
  );
}

function outcomeOf(
  { state, startedAt, endedAt, failure }: Run | Attempt,
  ids: Parameters<typeof attributes>[0],
): Omit<Span, "traceId" | "spanId" | "name"> {
  const nanoseconds = (date: Date | null): string => `${date?.getTime() ?? 0}000000`;
  return {
    kind: INTERNAL,
    startTimeUnixNano: nanoseconds(startedAt ?? endedAt),
    endTimeUnixNano: nanoseconds(endedAt),
    attributes: attributes({ ...ids, "zonda.state": state, "error.type": failure?.name }),
    status: { code: state === "failed" ? STATUS.error : STATUS.unset },
  };
}

function spanId(...parts: (string | number | undefined)[]): string {
  return createHash("sha256").update(parts.join(" ")).digest("hex").slice(0, 16);
}
