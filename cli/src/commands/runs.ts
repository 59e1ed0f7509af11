import type { RunState } from "@zonda/core/states";
import { withOutputs } from "../remote/follow-run.ts";
import { allNodes, connect, dagFolderHere, PAGE_INFO } from "../remote/server.ts";
import { RUN, runView, TASK, taskView } from "../remote/views.ts";
import { failures, summary } from "../runs/outcome.ts";
import { taskTable } from "../runs/task-table.ts";
import { type RunName, runResult } from "../runs/view.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { stateLabel } from "../terminal/states.ts";
import { table } from "../terminal/table.ts";
import { count, indent, inline, paint } from "../terminal/text.ts";
import { instant, timeTaken } from "../terminal/times.ts";
import type { JsonOption } from "../usage/options.ts";

export interface ListOptions extends JsonOption {
  state?: RunState;
  limit: number;
}

export async function listRuns(dagId: string | undefined, { state, limit, json }: ListOptions): Promise<void> {
  const client = connect();
  // A mistyped id must not pass for a DAG that has no runs.
  if (dagId !== undefined) await client.query({ dag: { __args: { id: dagId }, id: true } });
  const filter = { dagId, states: state && [state] };
  const nodes = { ...RUN, logicalDate: true } as const;
  const found = await allNodes(
    async (page) => (await client.query({ runs: { __args: { ...page, filter }, nodes, pageInfo: PAGE_INFO } })).runs,
    limit + 1,
  );
  const runs = found.slice(0, limit);

  if (json) printJson(runs.map(({ dagId, runId, state }) => ({ dagId, runId, state })));
  else if (runs.length === 0)
    stdout.print(state ? `No run is ${state}.` : "No runs yet. Start one with `zonda trigger`.");
  else {
    const rows = runs.map((run) => [
      inline(run.dagId),
      inline(run.runId),
      stateLabel(run.state),
      instant(new Date(run.logicalDate)),
      timeTaken(runView(run)),
    ]);
    stdout.print(table(rows, { head: ["DAG", "RUN", "STATE", "LOGICAL DATE", "TOOK"] }));
  }
  if (found.length > limit)
    stderr.print(paint("dim", `Only the newest ${count(limit)} are listed. Raise --limit for more.`));
}

export async function showRun(name: RunName, { json }: JsonOption): Promise<void> {
  const client = connect();
  const handle = client.run(name.dagId, name.runId);
  if (json) return printJson(runResult(await handle.result()));

  const { run: answer } = await client.query({
    run: { __args: name, ...RUN, logicalDate: true, params: { json: true } },
  });
  const instances = await allNodes(async (page) => {
    const taskInstances = { __args: page, nodes: TASK, pageInfo: PAGE_INFO };
    return (await client.query({ run: { __args: name, taskInstances } })).run.taskInstances;
  });
  const [run, tasks] = [runView(answer), await withOutputs(handle, instances.map(taskView))];
  const facts = [
    ["Run", inline(run.runId)],
    ["Logical date", instant(new Date(answer.logicalDate))],
    ["Started", run.startedAt ? instant(run.startedAt) : "not yet"],
    ["Params", inline(JSON.stringify(answer.params.json))],
  ];
  const parts = [
    table(
      facts.map(([label = "", value = ""]) => [paint("dim", label), value]),
      { width: stdout.width },
    ),
    indent(taskTable(tasks, { most: Infinity, width: stdout.width - 2 })),
    ...failures(run, tasks, dagFolderHere()),
    summary(run, tasks),
  ];
  stdout.print(parts.filter(Boolean).join("\n\n"));
}

export async function cancelRun(name: RunName, { json }: JsonOption): Promise<void> {
  const { cancelRun: run } = await connect().mutate({
    cancelRun: { __args: name, dagId: true, runId: true, state: true },
  });
  if (json) return printJson(run);
  stdout.print(`Cancelled ${paint("bold", inline(run.dagId))}  ${inline(run.runId)}`);
}
