import { isFinished } from "@zonda/core/states";
import type { Client } from "@zonda/sdk/client";
import { RUN, runView, TASK, taskView } from "../remote/views.ts";
import { FAILURES_SHOWN, failures, headline } from "../runs/outcome.ts";
import type { RunName, RunView } from "../runs/view.ts";
import { stateSymbol } from "../terminal/states.ts";
import { indent, inline, paint } from "../terminal/text.ts";
import { announce } from "./announce.ts";

/** Tells of each run that starts or ends, but for one that is shown in another way, until the client is closed. */
export async function tellOfRuns(client: Client, dagFolder: string, except?: RunName): Promise<void> {
  const isEarlier = (time: Date | null): boolean => time !== null && time.getTime() < performance.timeOrigin;
  for await (const { runListUpdates } of client.subscribe({ runListUpdates: { __args: {}, runs: RUN } })) {
    for (const run of runListUpdates.runs.map(runView)) {
      if (isEarlier(run.endedAt) || (run.dagId === except?.dagId && run.runId === except.runId)) continue;
      if (isFinished(run.state)) announce(await ending(client, run, dagFolder));
      else if (run.state === "running") announceStart(run, isEarlier(run.startedAt) ? "goes on" : "started");
    }
  }
}

export function announceStart({ dagId, runId }: RunName, verb = "started"): void {
  announce(`${stateSymbol("running")} ${paint("bold", inline(dagId))} ${verb}  ${paint("dim", inline(runId))}`);
}

async function ending(client: Client, run: RunView, dagFolder: string): Promise<string> {
  const { dagId, runId } = run;
  const line = `${headline(run)}  ${paint("dim", inline(runId))}`;
  if (run.state !== "failed") return line;
  const answer = await client.query(
    {
      run: {
        __args: { dagId, runId },
        taskInstances: {
          __args: { filter: { states: ["failed"] }, first: FAILURES_SHOWN },
          nodes: TASK,
          totalCount: true,
        },
      },
    },
    { patient: true },
  );
  const { nodes, totalCount } = answer.run.taskInstances;
  return [line, ...failures(run, nodes.map(taskView), dagFolder, totalCount).map((block) => indent(block))].join("\n");
}
