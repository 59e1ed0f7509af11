import type { Dag } from "@zonda/core/dags";
import { checkedLabels, type RunState, type RunType } from "@zonda/core/runs";
import type { Api, CallOptions } from "./api.ts";
import { dateOf, idOf, labelsOf, refuseUnknown } from "./arguments.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";

/** Which runs. All that is given must hold. */
export interface RunSearch extends CallOptions {
  /** Those of this DAG. Default every DAG. */
  dag?: Dag | string;
  /** Those that have all of these labels. */
  labels?: Record<string, string>;
  /** Those with this value of the param that their DAG's `perKey` names. */
  key?: string | number;
  /** Those in any of these states. */
  states?: RunState[];
  /** The most to give. Default 100. */
  limit?: number;
}

/** A run, as a list has it. `client.run(dagId, runId)` gives its handle. */
export interface ListedRun {
  /** The id of the run's DAG. */
  dagId: string;
  /** Unique within the DAG. */
  runId: string;
  /** What made it. */
  type: RunType;
  /** Where it stands. */
  state: RunState;
  /** Null unless its DAG has `perKey`. */
  key: string | null;
  /** From its trigger. */
  labels: Record<string, string>;
  /** When it was made. */
  createdAt: Date;
  /** Null until it ends. */
  endedAt: Date | null;
}

const RUN = {
  dagId: true,
  runId: true,
  type: true,
  state: true,
  key: true,
  labels: true,
  createdAt: true,
  endedAt: true,
} as const;

export async function listRuns(api: Api, search: RunSearch): Promise<ListedRun[]> {
  refuseUnknown("runs", search, ["dag", "labels", "key", "states", "limit", "signal"]);
  const { dag, labels, key, states, limit = 100, signal } = search;
  const filter = { dagId: dag && idOf(dag), labels: labelsOf(labels), key: key?.toString(), states };
  const nodes = await allNodes(async (page) => {
    const runs = { __args: { ...page, filter }, nodes: RUN, pageInfo: PAGE_INFO };
    return (await api.query({ runs }, { signal })).runs;
  }, limit);
  return nodes.map((run) => ({
    ...run,
    labels: checkedLabels(run.labels),
    createdAt: new Date(run.createdAt),
    endedAt: dateOf(run.endedAt),
  }));
}
