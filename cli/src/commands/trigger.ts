import { parseParams } from "../params.ts";
import { followRun } from "../remote/follow-run.ts";
import { connect, dagFolderHere } from "../remote/server.ts";
import { exitCodeOf } from "../runs/outcome.ts";
import { runResult } from "../runs/view.ts";
import { printJson, screenFor } from "../terminal/screen.ts";
import { inline, paint } from "../terminal/text.ts";
import type { RunOptions } from "../usage/options.ts";

export interface TriggerOptions extends RunOptions {
  runId?: string;
  wait?: boolean;
}

export async function trigger(dagId: string, options: TriggerOptions): Promise<void> {
  const __args = { dagId, params: parseParams(options.params), runId: options.runId, logicalDate: options.date };
  const screen = screenFor(options);
  const client = connect(options.wait ? screen : undefined);
  const { triggerRun: run } = await client.mutate({ triggerRun: { __args, dagId: true, runId: true, state: true } });
  if (options.json && !options.wait) return printJson(run);

  screen.print(`Triggered ${paint("bold", inline(dagId))}  ${inline(run.runId)}`);
  if (!options.wait) return;
  const handle = client.run(dagId, run.runId);
  process.exitCode = exitCodeOf(await followRun(client, handle, { screen, dagFolder: dagFolderHere() }));
  if (options.json) printJson(runResult(await handle.result({ patient: true })));
}
