import { TRIGGER_RULES, type TriggerRule } from "@zonda/core/trigger-rules";
import type { TaskOptions } from "../builder.ts";
import type { Draft, Node, TaskNode } from "./draft.ts";
import { Edge, Task } from "./handles.ts";
import { mapInput } from "./input.ts";
import { invalid } from "./mistake.ts";
import { POLICY_READERS } from "./policy.ts";
import { asGiven, isFunction, listOf, oneOf, options, type Reader, string, userFunction } from "./readers.ts";
import { describeRef, targetOf } from "./refs.ts";

const readOptions = options({
  input: asGiven,
  after: listOf(asGiven),
  triggerRule: oneOf(TRIGGER_RULES),
  description: string,
  ...POLICY_READERS,
} satisfies Record<keyof TaskOptions<unknown, TriggerRule>, Reader<unknown>>);

/** `args` are those of `d.task` after the id. */
export function addTask(draft: Draft, place: Pick<TaskNode, "id" | "site" | "within">, args: unknown[]): Task {
  if (isFunction(args[0]) && args[1] !== undefined) throw invalid("the options come before the body.");
  const [given = {}, body] = isFunction(args[0]) ? [{}, args[0]] : args;
  const { input = {}, after = [], triggerRule = "all_success", description, ...policy } = readOptions(given, "options");
  const ends = after.map((each, index) => Edge.read(each, `after[${index}]`, draft));
  const sources = new Set<Node>();
  const node: TaskNode = {
    type: "task",
    ...place,
    links: new Map(),
    description,
    triggerRule,
    policy: { ...draft.dag.defaults, ...policy },
    input: mapInput(input, (leaf) => {
      const source = sourceOf(leaf, draft);
      if (source) sources.add(source);
      return leaf;
    }),
    body: body === undefined ? undefined : userFunction(body, "the body"),
  };
  draft.add(node);
  for (const source of sources) draft.link(source, node, undefined, place.site);
  for (const { node: from, label } of ends) draft.link(from, node, label, place.site);
  return new Task(draft, node);
}

/** The task whose output this part of an input is, if it is one. */
function sourceOf(leaf: unknown, draft: Draft): Node | undefined {
  if (leaf instanceof Task) throw invalid(`input holds the task "${leaf.id}" itself. Did you mean its .output?`);
  if (leaf instanceof Edge) throw invalid("input holds a group or an edge. Put it in after, or use a task's .output.");
  const target = targetOf(leaf);
  if (target && target.dag !== draft.dag) {
    throw invalid(`input holds ${describeRef(target)} of another DAG, "${target.dag.id}". A Ref can't leave its DAG.`);
  }
  return target?.origin.type === "output" ? draft.nodes.get(target.origin.taskId) : undefined;
}
