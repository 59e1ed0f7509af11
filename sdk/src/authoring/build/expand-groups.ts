import { LIMITS } from "@zonda/core/limits";
import { DagError } from "../errors.ts";
import { mergeChoices, TOO_MANY_EDGES } from "./declared-graph.ts";
import type { Link, Node, TaskNode } from "./nodes.ts";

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
export function expandGroups(nodes: readonly Node[]): Edges {
  const edges: Edges = new Map(nodes.filter((node) => node.type === "task").map((task) => [task, new Map()]));
  const first = new GroupBoundary(() => true);
  const last = new GroupBoundary((task) => !isTeardown(task));
  let count = 0;
  // Innermost first, so that all the edges inside a group are known before its first and last tasks are asked for.
  for (const { from, to, link, depth } of nodes.flatMap(linksInto).sort((a, b) => b.depth - a.depth)) {
    const [sources, targets] = [last.of(from), first.of(to)];
    first.attach(to, depth);
    if (keepsOrder(from, to)) last.attach(from, depth);
    for (const task of targets) {
      const upstream = edges.get(task) ?? new Map<TaskNode, Link>();
      for (const source of sources) {
        const known = upstream.get(source);
        if (!known && ++count > LIMITS.edgesPerDag) throw new DagError(`At "${to.id}", ${TOO_MANY_EDGES}`, link.site);
        upstream.set(source, merged(known, link));
      }
    }
  }
  return edges;
}

/** Whether what follows `to` is sure to follow `from`. A group is not left by a teardown, and a mapped group may be empty. */
function keepsOrder(from: Node, to: Node): boolean {
  return from.mappedBy === to.mappedBy && !isTeardown(to);
}

function merged(known: Link | undefined, link: Link): Link {
  return known ? { ...(known.label === undefined ? link : known), when: mergeChoices(known.when, link.when) } : link;
}

/** The tasks on one side of each group: those with no edge on that side that stays inside the group. */
class GroupBoundary {
  readonly #deepestEdge = new Map<TaskNode, number>();
  readonly #boundaries = new Map<Node, TaskNode[]>();
  readonly #attached = new Set<Node>();
  readonly #mayHold: (task: TaskNode) => boolean;

  constructor(mayHold: (task: TaskNode) => boolean) {
    this.#mayHold = mayHold;
  }

  /** The tasks at which a link meets the node. */
  of(node: Node): TaskNode[] {
    if (node.type === "task") return [node];
    const known = this.#boundaries.get(node);
    if (known) return known;
    const open = node.tasks.filter((task) => (this.#deepestEdge.get(task) ?? 0) <= node.within.length);
    // With no other choice, the edge is made and then checked. It must not vanish.
    const boundary = open.some(this.#mayHold) ? open.filter(this.#mayHold) : open;
    this.#boundaries.set(node, boundary);
    return boundary;
  }

  /** Notes that a link of that depth meets the node. */
  attach(node: Node, depth: number): void {
    if (this.#attached.has(node)) return;
    this.#attached.add(node);
    for (const task of this.of(node)) if (!this.#deepestEdge.has(task)) this.#deepestEdge.set(task, depth);
  }
}

function linksInto(to: Node): PlacedLink[] {
  if (isEmpty(to)) return [];
  // A group with no tasks passes its links on, so that what stands on either side of it still runs in order.
  const links = new Map(to.links);
  for (const [from, link] of links) {
    if (!isEmpty(from)) continue;
    for (const [earlier, { when }] of from.links) {
      const known = links.get(earlier) ?? { ...link, when };
      links.set(earlier, { ...known, when: mergeChoices(known.when, when) });
    }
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

function isTeardown(node: Node): boolean {
  return node.type === "task" && (node.teardownOf !== undefined || node.role === "teardown");
}

function isEmpty(node: Node): boolean {
  return node.type === "group" && node.tasks.length === 0;
}
