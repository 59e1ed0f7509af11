import type { ScopeRole, TaskNode } from "./task-node.ts";

/**
 * Tells each task of a teardown's scope what it is in that scope. The graph must be complete. If a setup is in the
 * scope then so is its teardown, as though an edge led from that one to this, unless it has to wait for this one.
 */
export function assignRoles(nodes: ReadonlyMap<string, TaskNode>, setup: TaskNode, teardown: TaskNode): void {
  const later = waitingFor(nodes, teardown);
  const inner = new Set<TaskNode>();
  let roles: Map<TaskNode, ScopeRole>;
  let known: number;
  do {
    known = inner.size;
    roles = rolesBetween(nodes, setup, teardown, inner);
    for (const node of [...roles.keys()].flatMap(teardownsOf)) if (!later.has(node)) inner.add(node);
  } while (inner.size > known);

  const scope = { setup, teardown, between: new Set(roles.keys()) };
  for (const node of [setup, ...setup.members]) roles.set(node, "setup");
  for (const node of [teardown, ...teardown.members]) roles.set(node, "teardown");
  for (const [node, role] of roles) node.roles.push({ scope, role });
}

function teardownsOf({ spec, downstream }: TaskNode): TaskNode[] {
  return downstream.flatMap(({ node }) => (node.spec.teardownOf === spec.id ? node : []));
}

/** The task, and all that can't end before it has: by an edge, as its mapped group, or by a scope that is known so far. */
function waitingFor(nodes: ReadonlyMap<string, TaskNode>, first: TaskNode): Set<TaskNode> {
  const found = new Set([first]);
  for (const node of found) {
    const group = nodes.get(node.spec.mappedBy ?? "");
    if (group && node !== first) found.add(group);
    for (const { node: next } of node.downstream) found.add(next);
    for (const { scope } of node.roles) if (scope.between.has(node)) found.add(scope.teardown);
  }
  return found;
}

/** What is below the setup, of the inner teardowns and all that is above them or above the setup's own. */
function rolesBetween(
  nodes: ReadonlyMap<string, TaskNode>,
  setup: TaskNode,
  teardown: TaskNode,
  inner: ReadonlySet<TaskNode>,
): Map<TaskNode, ScopeRole> {
  const above = new Set([teardown, ...inner]);
  for (const { spec, members } of above) {
    for (const node of [...spec.upstream.flatMap(({ from }) => nodes.get(from) ?? []), ...members]) {
      if (node.position > setup.position) above.add(node);
    }
  }
  for (const node of [teardown, ...teardown.members]) above.delete(node);

  const roles = new Map<TaskNode, ScopeRole>();
  for (const node of [...above].sort((a, b) => a.position - b.position)) {
    const group = node.spec.mappedBy === setup.spec.mappedBy ? undefined : nodes.get(node.spec.mappedBy ?? "");
    const sources = node.spec.upstream.flatMap(({ from }) => nodes.get(from) ?? []);
    const isBelow = sources.some((source) => source === setup || roles.has(source));
    if (!isBelow && !(group && roles.get(group) === "between")) continue;
    roles.set(node, "between");
    if (group && !roles.has(group)) roles.set(group, "holder");
  }
  return roles;
}

/** The tasks that must end before this one starts, besides its upstream tasks. */
export function awaitedInScopes({ roles }: TaskNode): TaskNode[] {
  return roles.flatMap(({ scope: { setup, teardown, between }, role }) => {
    if (role === "teardown") return [...between].filter(({ spec }) => spec.mappedBy === teardown.spec.mappedBy);
    return role === "between" ? [setup] : [];
  });
}
