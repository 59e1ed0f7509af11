import { createHash } from "node:crypto";
import { ROOT_CONTEXT, type Span, SpanStatusCode, trace, type Tracer } from "@opentelemetry/api";
import type { IdGenerator } from "@opentelemetry/sdk-trace-base";
import type { Attempt, Run } from "@zonda/core/planner";
import { instanceName } from "@zonda/core/runs";
import type { Milestone } from "./milestones.ts";

/** The ids of the next span to start. They follow from its run, so processes need pass nothing between them. */
export class NextSpanIds implements IdGenerator {
  #traceId = "";
  #spanId = "";

  set(runKey: string, ...parts: (string | number | undefined)[]): void {
    const name = [runKey, ...parts].join(" ");
    this.#traceId = runKey.replaceAll("-", "");
    this.#spanId = createHash("sha256").update(name).digest("hex").slice(0, 16);
  }

  generateTraceId(): string {
    return this.#traceId;
  }

  generateSpanId(): string {
    return this.#spanId;
  }
}

/**
 * A span is made whole when its run or attempt ends, by whichever process commits that. A run that is cleared starts
 * again, as another root of the same trace.
 */
export function recordSpan(tracer: Tracer, ids: NextSpanIds, milestone: Milestone): void {
  if (milestone.type !== "runEnded" && milestone.type !== "attemptEnded") return;
  const { run } = milestone;
  const ofRun = { "zonda.dag.id": run.dagId, "zonda.run.id": run.runId };
  ids.set(run.key, run.startedAt?.getTime());
  // For an attempt this is never ended, and so is not sent. It gives the parent's id, and whether the run is sampled.
  const runSpan = tracer.startSpan(run.dagId, { startTime: startOf(run), attributes: ofRun }, ROOT_CONTEXT);
  if (milestone.type === "runEnded") return end(runSpan, run);

  const { attempt } = milestone;
  const { taskId, mapIndex, number } = attempt;
  const attributes = { ...ofRun, "zonda.task.id": taskId, "zonda.task.map_index": mapIndex, "zonda.attempt": number };
  ids.set(run.key, instanceName(attempt), number);
  const parent = trace.setSpan(ROOT_CONTEXT, runSpan);
  end(tracer.startSpan(`${run.dagId}.${taskId}`, { startTime: startOf(attempt), attributes }, parent), attempt);
}

function startOf({ startedAt, endedAt }: Run | Attempt): Date | undefined {
  return startedAt ?? endedAt ?? undefined;
}

function end(span: Span, { state, endedAt, failure }: Run | Attempt): void {
  span.setAttributes({ "zonda.state": state, "error.type": failure?.name });
  if (state === "failed") span.setStatus({ code: SpanStatusCode.ERROR });
  span.end(endedAt ?? undefined);
}
