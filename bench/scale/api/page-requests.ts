// The subscriptions of the web page, with the selections that it uses.
import { GRID_FIELDS } from "../../../ui/src/grid/fields.ts";
import { DAG_ROW } from "../../../ui/src/pages/dags/fields.ts";
import { PAGE_SIZE, PAGING } from "../../../ui/src/pages/list/paging.ts";
import { UPDATE_FIELDS } from "../../../ui/src/run/fields.ts";

export const GRID_RUNS = 25;

export const DAG_LIST = {
  changes: {
    __args: { subjects: ["dags" as const], runs: {} },
    query: { dags: { __args: { first: PAGE_SIZE, filter: { search: "", tags: [] } }, nodes: DAG_ROW, ...PAGING } },
  },
};

type GridRequest = { gridUpdates: typeof GRID_FIELDS & { __args: { dagId: string; latest: number } } };
type RunArguments = { dagId: string; runId: string; stay: boolean; elements: boolean };

export function grid(dagId: string): GridRequest {
  return { gridUpdates: { __args: { dagId, latest: GRID_RUNS }, ...GRID_FIELDS } };
}

export function runPage(dagId: string, runId: string): { runUpdates: typeof UPDATE_FIELDS & { __args: RunArguments } } {
  return { runUpdates: { __args: { dagId, runId, stay: true, elements: false }, ...UPDATE_FIELDS } };
}

/** Takes updates until one passes the test. */
export async function until<Update>(
  updates: AsyncIterable<Update>,
  isLast: (update: Update) => unknown,
): Promise<Update> {
  for await (const update of updates) if (isLast(update)) return update;
  throw new Error("A subscription ended too soon.");
}
