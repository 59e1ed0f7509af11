import type { RunState } from "@zonda/core/runs";
import type { Api, CallOptions } from "./api.ts";
import { dateText, encoded, refuseUnknown } from "./arguments.ts";
import { BACKFILL, type Backfill, BackfillHandle, backfillOf } from "./backfill-handle.ts";
import { requestBackfill } from "./backfill-request.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";
import { INTERVAL, intervalOf, type RunInterval } from "./schedules.ts";

/** Which dates to backfill, and how. `P` is the type of the DAG's params. */
export interface BackfillOptions<P> extends CallOptions {
  /** Logical dates, both included. With no offset they are read in the DAG's time zone. */
  start: string | Date;
  /** The last logical date, read as `start` is. */
  end: string | Date;
  /** The params of each of its runs. */
  params?: P;
  /** Its runs at once. Default 4. */
  concurrency?: number;
  /** Also run the dates that have succeeded. */
  rerun?: boolean;
  /** Make the runs successful, with nothing executed. */
  markSuccess?: boolean;
  /** Of `startBackfill`: a second call with the same one, from any process, gives the first one's backfill. */
  requestId?: string;
}

/** What a backfill would do with one date. */
export interface PlannedDate extends RunInterval {
  /** "skip": it has succeeded. "wait": it has a run under way, and is judged again when that ends. */
  action: "run" | "markSuccess" | "skip" | "wait";
  /** The run that it already has: one under way, or else the newest. */
  existing: {
    /** That run's id. */
    runId: string;
    /** Where that run stands. */
    state: RunState;
  } | null;
}

type Arguments = Omit<BackfillOptions<never>, "start" | "end" | "params" | "signal" | "requestId"> &
  Record<"dagId" | "start" | "end", string> & { encodedParams?: string };

function argumentsOf(method: string, dagId: string, options: BackfillOptions<unknown>): Arguments {
  refuseUnknown(method, options, [
    "start",
    "end",
    "params",
    "concurrency",
    "rerun",
    "markSuccess",
    "requestId",
    "signal",
  ]);
  const { params, concurrency, rerun, markSuccess } = options;
  const [start = "", end = ""] = [options.start, options.end].map(dateText);
  return { dagId, start, end, concurrency, rerun, markSuccess, encodedParams: encoded(params, "The params") };
}

export async function startBackfill(
  api: Api,
  dagId: string,
  options: BackfillOptions<unknown>,
): Promise<BackfillHandle> {
  const request = argumentsOf("startBackfill", dagId, options);
  return new BackfillHandle(api, await requestBackfill(api, { ...request, requestId: options.requestId }, options));
}

export async function previewBackfill(
  api: Api,
  dagId: string,
  options: BackfillOptions<unknown>,
): Promise<PlannedDate[]> {
  const __args = argumentsOf("previewBackfill", dagId, options);
  const dates = { ...INTERVAL, action: true, existingRunId: true, existingState: true };
  const { backfillPreview } = await api.query({ backfillPreview: { __args, dates } }, options);
  return backfillPreview.dates.map(({ action, existingRunId: runId, existingState: state, ...date }) => ({
    ...intervalOf(date),
    action,
    existing: runId !== null && state !== null ? { runId, state } : null,
  }));
}

export async function listBackfills(
  api: Api,
  dagId: string | undefined,
  { limit, signal }: CallOptions & { limit?: number },
): Promise<Backfill[]> {
  const nodes = await allNodes(async (__args) => {
    const backfills = { __args, nodes: BACKFILL, pageInfo: PAGE_INFO };
    if (dagId === undefined) return (await api.query({ backfills }, { signal })).backfills;
    return (await api.query({ dag: { __args: { id: dagId }, backfills } }, { signal })).dag.backfills;
  }, limit);
  return nodes.map(backfillOf);
}
