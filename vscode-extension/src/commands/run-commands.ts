import type { Place } from "@zonda/ui/place.ts";
import { Uri } from "vscode";
import { choose, confirm, notify } from "../dialogs.ts";
import type { Live } from "../servers/live.ts";
import { problemOf } from "../source/problem.ts";
import { reveal } from "../source/reveal.ts";
import type { DagNode, ErrorNode, RunNode, TaskNode } from "../trees/nodes.ts";
import { deploySaved } from "../workspace/saved-code.ts";
import { type Commands, type Parts, requireLive } from "./parts.ts";

const NAMED_IN_PREVIEW = 12;
const SOURCE = { file: true, line: true, column: true } as const;

export function runCommands(parts: Parts): Commands {
  const { servers, panels, sources } = parts;
  return {
    open: (place: Place) => panels.showPlace(requireLive(servers).server, place),
    openOverview: () => panels.showPlace(requireLive(servers).server, { view: "dags" }),
    async run(node?: DagNode) {
      const live = node?.live ?? requireLive(servers);
      if (live.dags.size === 0) throw new Error(`${live.server.name} has no DAGs.`);
      const dags = [...live.dags.values()].map(({ id, file }) => ({ label: id, description: file, value: id }));
      await startRun(parts, live, node?.dag.id ?? (await choose("Run which DAG?", dags)));
    },
    pause: ({ live, dag }: DagNode) => live.server.api.mutate({ pauseDag: { __args: { dagId: dag.id }, id: true } }),
    unpause: ({ live, dag }: DagNode) =>
      live.server.api.mutate({ unpauseDag: { __args: { dagId: dag.id }, id: true } }),
    async cancel({ live: { server }, run: { dagId, runId } }: RunNode) {
      await confirm(
        `Cancel this run of ${dagId} on ${server.name}?`,
        `The running tasks of ${runId} are stopped.`,
        "Cancel Run",
      );
      await server.api.mutate({ cancelRun: { __args: { dagId, runId }, id: true } });
    },
    clearFailed: (node: RunNode) => clear(parts, node, { onlyFailed: true }),
    clearTask: (node: TaskNode) => clear(parts, node, { taskId: node.task.taskId, downstream: true }),
    async showSource(node: DagNode | TaskNode) {
      const { server } = node.live;
      const version = { number: true, source: SOURCE, tasks: { id: true, source: SOURCE } };
      const dagId = node.kind === "dag" ? node.dag.id : node.run.dagId;
      const { dag } = await server.api.query({ dag: { __args: { id: dagId }, version } });
      const defined = node.kind === "dag" ? dag.version : dag.version.tasks.find(({ id }) => id === node.task.taskId);
      if (!defined?.source) throw new Error(`It is not defined in the files that ${dagId} has now.`);
      await sources.show(server, dagId, defined.source);
    },
    async showLoadError({ live: { server }, error }: ErrorNode) {
      const folder = server.servedFolder;
      if (!folder) return notify("error", `${error.file}:${error.failure.source?.line ?? 1}: ${error.failure.message}`);
      const problem = problemOf(folder, error);
      return reveal(Uri.file(problem.file), problem);
    },
  };
}

/** At once if the DAG has no params, and else through their form. */
export async function startRun(
  { outlines, panels, announcer }: Parts,
  { server }: Live,
  dagId: string,
  from?: string,
): Promise<void> {
  await deploySaved(outlines, server, dagId, from);
  const { dag } = await server.api.query({ dag: { __args: { id: dagId }, version: { paramsSchema: true } } });
  if (dag.version.paramsSchema !== null) return panels.showPlace(server, { view: "dag", dagId, tab: "graph" }, true);
  const { runId } = (await server.api.mutate({ triggerRun: { __args: { dagId }, runId: true } })).triggerRun;
  announcer.expect(server, { dagId, runId });
  panels.showPlace(server, { view: "run", dagId, runId });
}

async function clear(
  { outlines, announcer }: Parts,
  { live: { server }, run: { dagId, runId } }: RunNode | TaskNode,
  which: { onlyFailed?: boolean; taskId?: string; downstream?: boolean },
): Promise<void> {
  await deploySaved(outlines, server, dagId);
  const __args = { dagId, runId, ...which };
  const instances = { __args: { first: NAMED_IN_PREVIEW }, dagId: true, taskId: true };
  const { clearPreview: preview } = await server.api.query({ clearPreview: { __args, totalCount: true, instances } });
  if (preview.totalCount === 0) return void notify("info", "There is nothing to run again.");
  const names = preview.instances.map((each) =>
    each.dagId === dagId ? each.taskId : `${each.taskId} of ${each.dagId}`,
  );
  const more = preview.totalCount > names.length ? `, and ${preview.totalCount - names.length} more` : "";
  await confirm(`Run these again on ${server.name}, with the latest code?`, names.join(", ") + more, "Clear");
  await server.api.mutate({ clear: { __args, totalCount: true } });
  announcer.expect(server, { dagId, runId });
}
