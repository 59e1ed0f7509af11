import type { ScopeRole, TaskNode } from "./task-node.ts";

/** Tells each task of a teardown's scope what it is in that scope. The graph must be complete. */
export function assignRoles(nodes: ReadonlyMap<string, TaskNode>, setup: TaskNode, teardown: TaskNode): void {
  const above = new Set([teardown]);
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

  const scope = { setup, teardown, between: new Set(roles.keys()) };
  for (const node of [setup, ...setup.members]) roles.set(node, "setup");
  for (const node of [teardown, ...teardown.members]) roles.set(node, "teardown");
  for (const [node, role] of roles) node.roles.push({ scope, role });
}

/** The tasks that must end before this one starts, besides its upstream tasks. */
export function awaitedInScopes({ roles }: TaskNode): TaskNode[] {
  return roles.flatMap(({ scope: { setup, teardown, between }, role }) => {
    if (role === "teardown") return [...between].filter(({ spec }) => spec.mappedBy === teardown.spec.mappedBy);
    return role === "between" ? [setup] : [];
  });
}
