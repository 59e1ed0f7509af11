import { mapLeaves } from "../../templates/leaves.ts";
import { DagError } from "../errors.ts";
import type { Operation } from "../operators/operation.ts";
import { keptArguments } from "../text/keep-text.ts";
import { eachLeaf } from "../text/pieces.ts";
import type { BuiltTask, TaskGraph } from "./nodes.ts";
import { notifiersOf } from "./notifiers.ts";
import { describeRef, type OutputOrigin, type Target, targetOf } from "./refs.ts";

type Needed = Target & { origin: OutputOrigin };

/**
 * The Refs to outputs that an operator can't do without. The type of its arguments allows for no missing one, and a
 * command or a query would run with a wrong value. Only a Text that is prose can do with "undefined".
 */
export function neededOutputs({ args, keeping }: Pick<Operation, "args" | "keeping">): Needed[] {
  const needed: Needed[] = [];
  const note = (leaf: unknown): void => {
    const target = targetOf(leaf);
    if (target?.origin.type === "output" && !target.origin.isOptional)
      needed.push({ ...target, origin: target.origin });
  };
  mapLeaves(args, note);
  if (keeping?.textIsCode) eachLeaf(keptArguments(args, keeping), note);
  return needed;
}

/** Under any other rule than all_success, the type of `input` allows for what is missing. */
function needsOf({ triggerRule, input, operation }: Pick<BuiltTask, "triggerRule" | "input" | "operation">): Needed[] {
  return [...neededOutputs(operation ?? {}), ...(triggerRule === "all_success" ? neededOutputs({ args: input }) : [])];
}

/** Teardowns and notifiers are there for when things go wrong, so neither may need an output that is missing then. */
export function refuseUncertainOutputs(task: BuiltTask, tasks: TaskGraph["tasks"]): void {
  const { id, site, triggerRule, teardownOf, policy } = task;
  // A setup that succeeded has had what it needed.
  const ofSetup = teardownOf?.triggerRule === "all_success" ? needsOf(teardownOf) : [];
  const sure = [teardownOf?.id, ...ofSetup.map(({ origin }) => origin.taskId)];
  const isSure = ({ origin }: Needed): boolean =>
    triggerRule === "all_success" && (!teardownOf || sure.includes(origin.taskId));
  const refuse = (subject: string, needs: Needed[]): void => {
    const unsure = needs.find((needed) => !isSure(needed));
    if (!unsure) return;
    throw new DagError(
      `Task "${id}": ${subject} runs even if "${unsure.origin.taskId}" left no output. Write optional(${describeRef(unsure)}), which is then undefined.`,
      site,
    );
  };
  for (const [name, notifier] of notifiersOf(policy)) refuse(`its ${name}`, neededOutputs(notifier));
  if (task.role === "teardown") {
    // Of several setups, any but one may have failed.
    const [setup, another] = task.upstream.filter(({ from }) => tasks.get(from)?.role === "setup");
    const needs = needsOf({ ...task, triggerRule: "all_success" });
    refuse(
      "a teardown",
      needs.filter(({ origin }) => another !== undefined || origin.taskId !== setup?.from),
    );
  }
  if (!teardownOf) return;
  const ofOthers = needsOf(task).filter(({ origin }) => origin.taskId !== teardownOf.id);
  refuse("a teardown", ofOthers);
}
