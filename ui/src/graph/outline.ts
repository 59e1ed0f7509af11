import { displayNamesOf, type Shape, type ShapeTask } from "./shape.ts";

/** A task, or something that folds: a group, a mapped group, or a stretch of a long list of siblings. */
export interface Item {
  id: string;
  /** Its display name, or else its id without the groups in front. */
  label: string;
  type: "task" | "group" | "mappedGroup" | "stretch";
  task?: ShapeTask;
  parent?: Item;
  children: Item[];
  /** The tasks that it stands for when folded. A mapped group counts as one. */
  taskIds: string[];
}

export interface Outline {
  roots: Item[];
  items: ReadonlyMap<string, Item>;
}

/** More siblings than this are cut into stretches, so that no layout is of thousands of nodes. */
const MOST_SIBLINGS = 120;
const STRETCH_STEP = 25;
const MOST_STRETCHES = 40;
const MOST_HUBS = 10;

export function outlineOf(shape: Shape): Outline {
  const { tasks, groups, dependencies } = shape;
  const displayNames = displayNamesOf(shape);
  const roots: Item[] = [];
  const items = new Map<string, Item>();
  const groupParents = new Map(groups.map(({ id, parent }) => [id, parent]));

  function add(id: string, type: Item["type"], parent?: Item, task?: ShapeTask): Item {
    const own = parent && id.startsWith(`${parent.id}.`) ? id.slice(parent.id.length + 1) : id;
    const item: Item = { id, label: displayNames.get(id) ?? own, type, task, parent, children: [], taskIds: [] };
    (parent?.children ?? roots).push(item);
    items.set(id, item);
    return item;
  }

  /** A mapped group is a task, and so is missing from the chain of groups around its members. */
  function holder(group: string | null | undefined, mappedGroup?: Item): Item | undefined {
    if (mappedGroup && (group ?? null) === (mappedGroup.task?.group ?? null)) return mappedGroup;
    if (!group) return undefined;
    return items.get(group) ?? add(group, "group", holder(groupParents.get(group), mappedGroup));
  }

  for (const task of tasks) {
    const mappedGroup = task.mappedBy ? items.get(task.mappedBy) : undefined;
    if (mappedGroup) mappedGroup.type = "mappedGroup";
    const item = add(task.id, "task", holder(task.group, mappedGroup), task);
    for (let at: Item | undefined = item; at && at !== mappedGroup; at = at.parent) at.taskIds.push(task.id);
  }

  const degrees = new Map<string, number>();
  for (const { from, to } of dependencies) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  for (const item of Array.from(items.values())) item.children = inStretches(item.children, degrees, items);
  return { roots: inStretches(roots, degrees, items), items };
}

/** The ends of a fan stay outside, since they are what gives it its form. */
function inStretches(siblings: Item[], degrees: Map<string, number>, items: Map<string, Item>): Item[] {
  if (siblings.length <= MOST_SIBLINGS) return siblings;
  const size = STRETCH_STEP * Math.ceil(siblings.length / MOST_STRETCHES / STRETCH_STEP);
  const busy = siblings.filter(({ id }) => (degrees.get(id) ?? 0) > size);
  const hubs = new Set(busy.length > MOST_HUBS ? [] : busy);
  const cut: Item[][] = [[]];
  for (const item of siblings) {
    const last = cut.at(-1);
    if (hubs.has(item)) cut.push([item], []);
    else if (last && last.length < size) last.push(item);
    else cut.push([item]);
  }
  return cut.flatMap((children) => {
    const [first, last] = [children[0], children.at(-1)];
    if (!first || !last || first === last) return children;
    const stretch: Item = {
      id: `${first.id} … ${last.id}`,
      label: `${first.label} … ${last.label}`,
      type: "stretch",
      parent: first.parent,
      children,
      taskIds: children.flatMap(({ taskIds }) => taskIds),
    };
    for (const child of children) child.parent = stretch;
    items.set(stretch.id, stretch);
    return stretch;
  });
}

/** Innermost first. */
export function ancestorsOf(item: Item | undefined): Item[] {
  const ancestors: Item[] = [];
  for (let at = item?.parent; at; at = at.parent) ancestors.push(at);
  return ancestors;
}
