import { text as allText } from "node:stream/consumers";
import type { Client } from "@zonda/client";
import { FAILURE, failureOf } from "@zonda/client/run-result";
import type { Failure } from "@zonda/core/errors";
import { isFinished } from "@zonda/core/runs";
import { UsageError } from "../input/usage-error.ts";
import { connect, dagFolderHere } from "../remote/server.ts";
import { type RunName, type TaskName, taskName, taskNamed } from "../runs/view.ts";
import { failureBlock } from "../terminal/failures.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { paint, printable } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";

export interface LogOptions extends JsonOption {
  follow?: boolean;
  attempt?: number;
}

export async function logs(run: RunName, task: string | undefined, options: LogOptions): Promise<void> {
  if (task === undefined) return ownLog(run, options);
  const { follow, json } = options;
  const client = connect();
  const instance = taskNamed(task);
  const { log } = await client.query({
    log: { __args: { ...run, ...instance, attempt: options.attempt }, attempt: true },
  });

  for (let { attempt } = log; ; attempt++) {
    let [text, isEmpty] = ["", true];
    for await (const piece of client.run(run.dagId, run.runId).logs({ ...instance, attempt, follow })) {
      isEmpty = false;
      if (json) text += piece;
      else if (!(await stdout.relay(piece))) return;
    }
    const { failure, isTriedAgain } = await afterAttempt(client, { ...run, ...instance }, attempt);
    if (isEmpty && !json) stderr.print(paint("dim", "The log is empty."));
    if (failure && !json)
      stderr.print(failureBlock(`${taskName(instance)} failed`, failure, dagFolderHere()) + stackOf(failure));
    const goesOn = follow && options.attempt === undefined && isTriedAgain;
    if (!goesOn) return json ? printJson({ attempt, text, ...(failure && { failure }) }) : undefined;
    stderr.print(paint("dim", `Attempt ${attempt + 1}:`));
  }
}

async function ownLog({ dagId, runId }: RunName, { follow, json, attempt }: LogOptions): Promise<void> {
  if (attempt !== undefined) throw new UsageError("--attempt is for a task's log. Name the task after the run.");
  const pieces = connect().run(dagId, runId).logs({ follow });
  if (json) return printJson({ attempt: 0, text: await allText(pieces) });
  let isEmpty = true;
  for await (const piece of pieces) {
    isEmpty = false;
    if (!(await stdout.relay(piece))) return;
  }
  if (isEmpty) stderr.print(paint("dim", "The run's own log is empty. For a task's, name it after the run."));
}

async function afterAttempt(
  client: Client,
  __args: RunName & TaskName,
  number: number,
): Promise<{ failure?: Failure; isTriedAgain: boolean }> {
  const failure = { ...FAILURE, stack: true };
  const { taskInstance: now } = await client.query(
    { taskInstance: { __args, state: true, attempt: true, failure, attempts: { number: true, failure } } },
    { patient: true },
  );
  // A task can fail with no attempt: in making its list, or for want of its pool.
  const found = (
    now.attempts.find((attempt) => attempt.number === number) ?? (now.state === "failed" ? now : undefined)
  )?.failure;
  return {
    failure: found ? { ...failureOf(found), stack: found.stack ?? undefined } : undefined,
    isTriedAgain: number > 0 && (now.attempt > number || !isFinished(now.state)),
  };
}

/** Its frames, less those of Node. The lines before them repeat the message. */
function stackOf({ stack = "" }: Failure): string {
  const frames = stack.split("\n").filter((line) => /^\s+at /.test(line) && !/[( ]node:/.test(line));
  return frames.map((frame) => `\n${paint("dim", printable(frame))}`).join("");
}
