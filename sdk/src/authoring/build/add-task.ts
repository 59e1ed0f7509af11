import { TRIGGER_RULES, type TriggerRule } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { isMarked } from "../airflow/marks.ts";
import { assetUris } from "../asset.ts";
import type { MapOptions, TaskOptions } from "../builder.ts";
import { codeOperation, type Operation, operationOf } from "../operators/operation.ts";
import { ABOUT_READERS, GROUP_READERS } from "./about.ts";
import { AIRFLOW_READERS, inputsOf, refuseOtherRules, refuseOutputOfCopies } from "./airflow-rules.ts";
import { cacheOption } from "./cache.ts";
import type { DeclaredGraph } from "./declared-graph.ts";
import { Edge, Task } from "./handles.ts";
import type { Mapping, Placement, TaskNode } from "./nodes.ts";
import { body } from "./notifiers.ts";
import { MAX_COUNT, POLICY_READERS, policyOf } from "./policy.ts";
import {
  asGiven,
  integer,
  isFunction,
  lazy,
  listOf,
  oneOf,
  options,
  type Reader,
  required,
  string,
  userFunction,
  wrong,
} from "./readers.ts";
import { ONLY_FOR_PYTHON, RefCollector } from "./ref-collector.ts";
import { createRef } from "./refs.ts";

/** What a map goes over, at load if it is written out and again at run time. */
export const elements: Reader<unknown[]> = (value, name) => {
  if (!Array.isArray(value)) throw wrong(name, "a list", value);
  if (value.length <= LIMITS.mappedElements) return value;
  throw invalid(`${name} has ${value.length} elements, more than the limit of ${LIMITS.mappedElements}.`);
};

const TASK_READERS = {
  input: asGiven,
  after: listOf(asGiven),
  triggerRule: oneOf(TRIGGER_RULES),
  outlets: assetUris,
  cache: cacheOption,
  description: string,
  ...ABOUT_READERS,
  teardownOf: asGiven,
  ...AIRFLOW_READERS,
  ...POLICY_READERS,
} satisfies Record<keyof TaskOptions<unknown, TriggerRule>, Reader<unknown>>;

const MAP_READERS = {
  over: lazy(elements),
  concurrency: integer(1, MAX_COUNT),
  label: userFunction,
} satisfies Record<keyof MapOptions<unknown>, Reader<unknown>>;

const readTask = options(TASK_READERS);
const readMap = options({ ...MAP_READERS, operator: userFunction, ...TASK_READERS });
const readMappedGroup = options({ ...MAP_READERS, ...GROUP_READERS, after: TASK_READERS.after });

/** `args` are those of `d.task` after the id. */
export function addTask(graph: DeclaredGraph, place: Placement, args: unknown[]): Task {
  const hasOnlyBody = isFunction(args[0]) || operationOf(args[0]) !== undefined;
  if (hasOnlyBody && args[1] !== undefined) throw invalid("the options come before the body.");
  const [given = {}, work] = hasOnlyBody ? [{}, args[0]] : args;
  const read = readTask(given, "options");
  return new Task(graph, addNode(graph, place, read, work === undefined ? undefined : body(work, "the body")));
}

export function addMap(graph: DeclaredGraph, place: Placement, given: unknown, work: unknown): Task {
  const { over, concurrency, label, operator, ...read } = readMap(given, "options");
  if (operator && work !== undefined) throw invalid("give a body or the option operator, and not both.");
  if (operationOf(work)) throw invalid("an operator goes in the options: { over, operator: (item) => … }.");
  const operation = operator
    ? operatorOf(operator(itemOf(graph, place)))
    : codeOperation(userFunction(work, "the body"));
  return new Task(graph, addNode(graph, place, read, operation, { over, concurrency, label }));
}

function operatorOf(made: unknown): Operation {
  const operation = operationOf(made);
  if (!operation) throw wrong("what operator returns", "an operator, such as shell`ls`", made);
  return operation;
}

/** A Ref to the element of a map or of a mapped group. */
export function itemOf(graph: DeclaredGraph, { id }: Placement): object {
  return createRef({ dag: graph.dag, origin: { type: "item", taskId: id }, path: [] });
}

/** The task that stands for a mapped group. Its only call resolves the list, so little of a policy applies to it. */
export function addMappedGroup(graph: DeclaredGraph, place: Placement, given: unknown): TaskNode {
  const { after, displayName, docs, prefixIds, ...map } = readMappedGroup(given, "options");
  const node = addNode(graph, place, { after, displayName, docs }, undefined, { over: undefined, ...map });
  node.prefixIds = prefixIds;
  const { queue, priority, isolation, pod, onFailure } = node.policy;
  // A group has no callbacks in Python.
  node.policy = { queue, priority, isolation, pod, onFailure: onFailure?.python ? undefined : onFailure };
  return node;
}

function addNode(
  graph: DeclaredGraph,
  place: Placement,
  given: ReturnType<typeof readTask>,
  operation: Operation | undefined,
  map?: Mapping,
): TaskNode {
  const {
    input = {},
    after = [],
    role,
    failsRun,
    dates,
    triggerRule = role === "teardown" ? "all_done" : "all_success",
    outlets,
    cache,
    description,
    displayName,
    docs,
    teardownOf,
    ...policy
  } = given;
  refuseOtherRules(graph, given);
  if (map && place.mappedBy) {
    throw invalid(
      `a map can't be inside the mapped group "${place.mappedBy.id}". Map once over a flat list of pairs, or loop inside one task.`,
    );
  }
  const ends = after.map((each, index) => Edge.read(each, `after[${index}]`, graph));
  const refs = new RefCollector(graph, map ? place.id : place.mappedBy?.id);
  const node: TaskNode = {
    type: "task",
    ...place,
    links: new Map(),
    description,
    displayName,
    docs,
    triggerRule,
    outlets,
    cache,
    teardownOf: teardownOf === undefined ? undefined : setupOf(teardownOf, graph, place),
    role,
    failsRun,
    dates,
    policy: refs.takeNotifiers(policyOf(graph.dag.defaults, policy, operation)),
    input: refs.take(input, "input"),
    operation: operation && { ...operation, args: refs.take(operation.args, `${operation.kind}()`) },
    map: map && { ...map, over: refs.take(required(map.over, "over"), "over") },
  };
  if (node.map && isMarked(map?.over, "elements")) {
    if (operation && operation.python?.type !== "task") throw invalid(ONLY_FOR_PYTHON);
    node.map.isExpandedByPython = true;
  }
  if (graph.dag.rules) {
    refuseOutputOfCopies(refs.nodes, place);
    if (node.map) node.map.inputs = inputsOf(graph, node.map.over);
  }
  graph.add(node);
  if (node.teardownOf) refs.nodes.add(node.teardownOf);
  for (const source of refs.nodes) graph.link({ node: source }, node, place.site);
  for (const end of ends) graph.link(end, node, place.site);
  return node;
}

function setupOf(given: unknown, graph: DeclaredGraph, { mappedBy }: Placement): TaskNode {
  const setup = Task.nodeOf(given, "teardownOf", graph);
  if (setup.mappedBy === mappedBy) return setup;
  throw invalid(`it and its setup, "${setup.id}", must both be inside the mapped group, or both outside it.`);
}
