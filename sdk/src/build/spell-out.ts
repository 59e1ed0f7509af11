import { LIMITS } from "@zonda/core/limits";
import { type Link, type Node, type TaskNode, TOO_MANY_EDGES } from "./draft.ts";
import { DagError } from "./mistake.ts";

/** For each task, the links that reach it, by the task that each comes from. */
export type Edges = Map<TaskNode, Map<TaskNode, Link>>;

interface PlacedLink {
  from: Node;
  to: Node;
  link: Link;
  /** How many groups hold both ends. */
  depth: number;
}

/** Turns links into edges between tasks: one into a group reaches its first tasks, and one out of it leaves its last. */
export function spellOut(nodes: readonly Node[]): Edges {
  const edges: Edges = new Map(nodes.filter((node) => node.type === "task").map((task) => [task, new Map()]));
  const first = new Rim();
  const last = new Rim();
  let count = 0;
  // Innermost first, so that all the edges inside a group are known before its first and last tasks are asked for.
  for (const { from, to, link, depth } of nodes.flatMap(linksInto).sort((a, b) => b.depth - a.depth)) {
    const sources = last.attach(from, depth);
    for (const task of first.attach(to, depth)) {
      const upstream = edges.get(task) ?? new Map<TaskNode, Link>();
      for (const source of sources) {
        const known = upstream.get(source);
        if (!known && ++count > LIMITS.edgesPerDag) throw new DagError(`At "${to.id}", ${TOO_MANY_EDGES}`, link.site);
        if (known?.label === undefined) upstream.set(source, link);
      }
    }
  }
  return edges;
}

/** The tasks on one side of each group: those with no edge on that side that stays inside the group. */
class Rim {
  readonly #deepestEdge = new Map<TaskNode, number>();
  readonly #rims = new Map<Node, TaskNode[]>();

  /** The tasks at which a link of that depth meets the node. */
  attach(node: Node, depth: number): TaskNode[] {
    const known = this.#rims.get(node);
    if (known) return known;
    const tasks = node.type === "task" ? [node] : node.tasks;
    const rim = tasks.filter((task) => task === node || (this.#deepestEdge.get(task) ?? 0) <= node.within.length);
    this.#rims.set(node, rim);
    for (const task of rim) if (!this.#deepestEdge.has(task)) this.#deepestEdge.set(task, depth);
    return rim;
  }
}

function linksInto(to: Node): PlacedLink[] {
  if (isEmpty(to)) return [];
  // A group with no tasks passes its links on, so that what stands on either side of it still runs in order.
  const links = new Map(to.links);
  for (const [from, link] of links) {
    if (!isEmpty(from)) continue;
    for (const earlier of from.links.keys()) if (!links.has(earlier)) links.set(earlier, link);
  }
  return [...links].filter(([from]) => !isEmpty(from)).map(([from, link]) => place(from, to, link));
}

function place(from: Node, to: Node, link: Link): PlacedLink {
  const depth = from.within.filter((group, level) => group === to.within[level]).length;
  const [outer, inner] = from.within.length < to.within.length ? [from, to] : [to, from];
  if (inner.within[depth] === outer) {
    throw new DagError(
      `"${inner.id}" is inside the group "${outer.id}", so an edge between them is a cycle.`,
      link.site,
    );
  }
  return { from, to, link, depth };
}

function isEmpty(node: Node): boolean {
  return node.type === "group" && node.tasks.length === 0;
}
