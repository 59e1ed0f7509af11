import type { MarkedState } from "@zonda/core/planner/events";
import { connect } from "../remote/server.ts";
import { type RunName, taskName, taskNamed } from "../runs/view.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { inColourOf } from "../terminal/states.ts";
import { inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";
import { WrongCall } from "../wrong-call.ts";

/** `words` are a state, with or without a task before it. */
export async function mark(run: RunName, words: readonly string[], { json }: JsonOption): Promise<void> {
  const task = words.length > 1 ? words[0] : undefined;
  const states: MarkedState[] = task === undefined ? ["success", "failed"] : ["success", "failed", "skipped"];
  const state = states.find((each) => each === words.at(-1));
  if (!state || words.length > 2) {
    throw new WrongCall(
      "Write: zonda mark <dag> <run> success|failed, or zonda mark <dag> <run> <task> success|failed|skipped",
    );
  }

  const where = `${paint("bold", inline(run.dagId))}  ${inline(run.runId)}`;
  if (task === undefined) {
    const { markRun } = await connect().mutate({ markRun: { __args: { ...run, state }, state: true } });
    if (json) return printJson({ ...run, ...markRun });
    return stdout.print(
      `Marked ${inColourOf(state)}: ${where}${markRun.state === state ? "" : "\nIts tasks are ending."}`,
    );
  }
  const name = taskNamed(task);
  const { markTask } = await connect().mutate({ markTask: { __args: { ...run, ...name, state }, state: true } });
  if (json) return printJson({ ...run, ...name, ...markTask });
  stdout.print(`Marked ${inColourOf(state)}: ${taskName(name)} of ${where}`);
}
