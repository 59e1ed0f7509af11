import type { Api, CallOptions } from "./api.ts";
import { refuseUnknown } from "./arguments.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";

/** Which DAGs. All that is given must hold. */
export interface DagSearch extends CallOptions {
  /** Text, in any case, in its id or description, or in a display name, owner or docs of it or of its tasks. */
  search?: string;
  /** One of its owners. */
  owner?: string;
  /** Tags that it must all have. */
  tags?: string[];
}

/** A DAG that is deployed. */
export interface ListedDag {
  /** The id that its author gave it. */
  dagId: string;
  /** What to show in place of that. */
  displayName: string | null;
  /** What it is for. */
  description: string | null;
  /** Its author's Markdown. */
  docs: string | null;
  /** Its own, and those of its tasks. */
  owners: string[];
  /** Its author's tags. */
  tags: string[];
  /** Whether its schedule is switched off. */
  paused: boolean;
  /** Why, if it was Zonda that paused it. */
  pausedReason: string | null;
}

const DAG = {
  id: true,
  displayName: true,
  description: true,
  owners: true,
  tags: true,
  paused: true,
  pausedReason: true,
  version: { docs: true },
} as const;

export async function listDags(api: Api, options: DagSearch): Promise<ListedDag[]> {
  refuseUnknown("dags", options, ["search", "owner", "tags", "signal"]);
  const { signal, ...filter } = options;
  const dags = await allNodes(
    async (page) =>
      (await api.query({ dags: { __args: { ...page, filter }, nodes: DAG, pageInfo: PAGE_INFO } }, { signal })).dags,
  );
  return dags.map(({ id, version, ...dag }) => ({ dagId: id, ...dag, docs: version.docs }));
}
