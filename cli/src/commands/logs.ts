import { isFinished } from "@zonda/core/states";
import type { Client } from "@zonda/sdk/client";
import { connect } from "../remote/server.ts";
import type { RunName } from "../runs/view.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export interface LogOptions extends JsonOption {
  follow?: boolean;
  attempt?: number;
}

interface Instance {
  taskId: string;
  mapIndex: number | null;
}

export async function logs(run: RunName, task: string, options: LogOptions): Promise<void> {
  const { follow, json } = options;
  const client = connect();
  const instance = instanceNamed(task);
  const { log } = await client.query({
    log: { __args: { ...run, ...instance, attempt: options.attempt }, attempt: true },
  });

  for (let { attempt } = log; ; attempt++) {
    let text = "";
    for await (const piece of client.run(run.dagId, run.runId).logs({ ...instance, attempt, follow })) {
      if (json) text += piece;
      else if (!(await stdout.relay(piece))) return;
    }
    const goesOn = follow && options.attempt === undefined && (await isTriedAgain(client, run, instance, attempt));
    if (!goesOn) return json ? printJson({ attempt, text }) : undefined;
    stderr.print(paint("dim", `Attempt ${attempt + 1}:`));
  }
}

/** "load", or "load[3]" for an element of a map. */
function instanceNamed(name: string): Instance {
  const [, taskId = name, index] = /^(.*)\[(\d{1,9})\]$/.exec(name) ?? [];
  return { taskId, mapIndex: index === undefined ? null : Number(index) };
}

async function isTriedAgain(client: Client, run: RunName, filter: Instance, attempt: number): Promise<boolean> {
  const taskInstances = { __args: { filter, first: 1 }, nodes: { state: true, attempt: true } };
  const answer = await client.query({ run: { __args: run, taskInstances } }, { patient: true });
  return answer.run.taskInstances.nodes.some((now) => now.attempt > attempt || !isFinished(now.state));
}
