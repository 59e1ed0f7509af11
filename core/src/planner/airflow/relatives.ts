import type { AirflowRelatives, TaskNode } from "../task-node.ts";

type Nodes = ReadonlyMap<string, TaskNode>;

/** Gives each task what Airflow's rules ask of the graph, which must be complete. */
export function assignRelatives(nodes: Nodes): void {
  const all = [...nodes.values()];
  const relatives = new Map(all.map((node) => [node, directRelatives(nodes, node)]));
  for (const [node, own] of relatives) node.airflow = own;
  for (const [node, { above, tallied, inputs }] of relatives) {
    for (const source of above) source.airflow?.below.push(node);
    for (const source of [...tallied, ...inputs]) source.airflow?.watchers.add(node);
    for (const edge of node.airflow?.counted ?? []) nodes.get(edge.from)?.airflow?.countedBy.push({ node, edge });
    nodes.get(node.spec.mappedBy ?? "")?.airflow?.watchers.add(node);
  }
  for (const setup of all) if (setup.spec.role === "setup") assignSetup(setup);

  const tasks = [...relatives].filter(([node]) => !isGroup(node));
  const leaves = tasks.filter(([node, { below }]) => decidesRun(node) && !below.some(decidesRun));
  for (const [, own] of leaves.length > 0 ? leaves : tasks.filter(([, { below }]) => below.length === 0)) {
    own.isLeaf = true;
  }
}

function directRelatives(nodes: Nodes, node: TaskNode): AirflowRelatives {
  const { upstream, map, mappedBy } = node.spec;
  const named = (ids: readonly string[]): TaskNode[] => ids.flatMap((id) => nodes.get(id) ?? []);
  const sources = named(upstream.map(({ from }) => from));
  return {
    // A task of a mapped group follows the group, and what follows a group follows its tasks.
    above: [...sources.flatMap((source) => (isGroup(source) ? source.members : source)), ...named([mappedBy ?? ""])],
    below: [],
    // A branch skips by name, so its edges count like any other.
    counted: sources.filter((source) => !hasMany(source, node)).map(({ spec }) => ({ from: spec.id })),
    countedBy: [],
    tallied: sources.filter((source) => hasMany(source, node)),
    inputs: named(map?.over ?? []),
    ownSetups: sources.filter(({ spec }) => spec.role === "setup"),
    setups: [],
    scope: new Set(),
    watchers: new Set(),
    isLeaf: false,
  };
}

/** A setup serves the tasks between it and its teardowns or, if it has none, all that are below it. */
function assignSetup(setup: TaskNode): void {
  const below = new Set([...reachable([setup], "below")].filter((node) => !isGroup(node)));
  const teardowns = teardownsOf(setup);
  const served = new Set(teardowns.length > 0 ? [] : below);
  for (const teardown of teardowns) {
    for (const node of reachable([teardown], "above")) {
      if (!below.has(node)) continue;
      served.add(node);
      teardown.airflow?.scope.add(node);
      node.airflow?.watchers.add(teardown);
    }
  }
  for (const node of served) {
    if (node.spec.role === "teardown") continue;
    node.airflow?.setups.push(setup);
    setup.airflow?.watchers.add(node);
  }
}

export function teardownsOf({ downstream }: TaskNode): TaskNode[] {
  return downstream.flatMap(({ node }) => (node.spec.role === "teardown" ? node : []));
}

/** However far. It has one of `from` only if another leads to it. */
export function reachable(from: readonly TaskNode[], direction: "above" | "below"): Set<TaskNode> {
  const found = new Set(from.flatMap(({ airflow }) => airflow?.[direction] ?? []));
  for (const { airflow } of found) for (const next of airflow?.[direction] ?? []) found.add(next);
  return found;
}

/** Whether an instance of `viewer` sees any number of instances of `source`, and not exactly one. */
export function hasMany(source: TaskNode, viewer: TaskNode): boolean {
  const { map, mappedBy } = source.spec;
  return mappedBy === undefined ? map !== undefined && !isGroup(source) : mappedBy !== viewer.spec.mappedBy;
}

export function isGroup({ spec }: TaskNode): boolean {
  return spec.work.type === "group";
}

function decidesRun({ spec }: TaskNode): boolean {
  return spec.role !== "teardown" || spec.failsRun === true;
}
