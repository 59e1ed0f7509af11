// Where each task and group stands in the builder, and where each edge is written.
import type { GroupSpec, Manifest, TaskSpec } from "@zonda/core/dags";

/** A task or a group. A mapped group is both. */
export interface Unit {
  id: string;
  task?: TaskSpec;
  group?: GroupSpec;
  /** The groups that hold it, outermost first. */
  path: Unit[];
  children: Unit[];
  /** Edges from what is declared before it. */
  after: Link[];
}

export interface Link {
  from: Unit;
  label?: string;
}

export interface Layout {
  top: Unit[];
  /** Edges from what is declared later, as where two groups lead into each other. */
  late: (Link & { to: Unit })[];
}

export function layoutOf({ tasks, groups }: Manifest): Layout {
  const units = new Map<string, Unit>();
  const top: Unit[] = [];
  const add = (id: string, parentId: string | undefined, what: Pick<Unit, "task" | "group">): void => {
    const parent = parentId === undefined ? undefined : units.get(parentId);
    const known = units.get(id);
    if (known) return void Object.assign(known, what);
    const unit = { id, ...what, path: parent ? [...parent.path, parent] : [], children: [], after: [] };
    units.set(id, unit);
    (parent?.children ?? top).push(unit);
  };
  for (const group of groups) add(group.id, group.parent, { group });
  for (const task of tasks) add(task.id, task.group, { task });

  const positions = new Map(tasks.map(({ id }, index) => [id, index]));
  const linksInto = ({ task }: Unit): Link[] =>
    (task?.upstream ?? []).flatMap(({ from: id, label }) => {
      const from = units.get(id);
      return from ? { from, label } : [];
    });
  const declared = new Set<Unit>();
  const late: Layout["late"] = [];
  const declare = (siblings: Unit[]): void => {
    for (const unit of sortSiblings(siblings, positions, linksInto)) {
      const links = linksInto(unit);
      unit.after = withWholeGroups(
        unit,
        links.filter(({ from }) => declared.has(from)),
      );
      late.push(...links.filter(({ from }) => !declared.has(from)).map((link) => ({ ...link, to: unit })));
      declared.add(unit);
      declare(unit.children);
    }
  };
  declare(top);
  return { top, late };
}

export function within(unit: Unit): Unit[] {
  return [unit, ...unit.children.flatMap(within)];
}

/** In place, each after those that lead into it, as far as that can be. */
function sortSiblings(siblings: Unit[], positions: Map<string, number>, linksInto: (unit: Unit) => Link[]): Unit[] {
  const first = (unit: Unit): number =>
    within(unit).reduce((least, { id }) => Math.min(least, positions.get(id) ?? least), positions.size);
  const all = new Set(
    siblings
      .map((unit) => [first(unit), unit] as const)
      .sort(([a], [b]) => a - b)
      .map(([, unit]) => unit),
  );
  const [entered, sorted] = [new Set<Unit>(), new Set<Unit>()];
  const stack = [...all].reverse();
  for (let unit = stack.pop(); unit; unit = stack.pop()) {
    if (entered.has(unit)) {
      sorted.add(unit);
      continue;
    }
    entered.add(unit);
    const depth = unit.path.length;
    const before = within(unit)
      .flatMap(linksInto)
      .map(({ from }) => from.path[depth] ?? from);
    stack.push(unit, ...[...new Set(before)].filter((each) => all.has(each) && !entered.has(each)).reverse());
  }
  siblings.splice(0, siblings.length, ...sorted);
  return siblings;
}

/** Names a group in place of its last tasks, if all of those lead here. */
function withWholeGroups(to: Unit, given: Link[]): Link[] {
  let links = given;
  const groups = new Set(given.flatMap(({ from }) => from.path).filter((group) => !to.path.includes(group)));
  for (const group of groups) {
    const last = lastTasksOf(group);
    const taken = links.filter(({ from, label }) => last.has(from) && label === undefined);
    if (last.size === 0 || taken.length < last.size) continue;
    links = [...links.filter((link) => !taken.includes(link)), { from: group }];
  }
  return links;
}

const lastTasks = new WeakMap<Unit, Set<Unit>>();

/** None where an edge out of the group would mean something else: with a teardown, or with a mapped group. */
function lastTasksOf(group: Unit): Set<Unit> {
  const known = lastTasks.get(group);
  if (known) return known;
  const tasks = within(group).filter(({ task }) => task);
  const isPlain = tasks.every(({ task }) => task?.role !== "teardown" && !task?.mappedBy);
  const followed = new Set(tasks.flatMap(({ task }) => task?.upstream ?? []).map(({ from }) => from));
  const last = new Set(isPlain ? tasks.filter(({ id }) => !followed.has(id)) : []);
  lastTasks.set(group, last);
  return last;
}
