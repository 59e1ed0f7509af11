import { ancestorsOf, type Item, type Outline } from "./outline.ts";
import type { ShapeEdge } from "./shape.ts";

/** Whether each item that the reader has opened or folded is open. */
export type Folds = ReadonlyMap<string, boolean>;

/** A DAG with more items than this starts with its groups folded. */
const MOST_UNFOLDED = 40;

export interface ShownItem {
  item: Item;
  open: boolean;
  depth: number;
}

/** What is not inside something folded, each before its children. */
export function shownItems({ roots, items }: Outline, folds: Folds): ShownItem[] {
  const isSmall = items.size <= MOST_UNFOLDED;
  const show = (siblings: Item[], depth: number): ShownItem[] =>
    siblings.flatMap((item) => {
      const opensItself = item.type === "group" && (isSmall || siblings.length === 1);
      const open = item.children.length > 0 && (folds.get(item.id) ?? opensItself);
      return [{ item, open, depth }, ...(open ? show(item.children, depth + 1) : [])];
    });
  return show(roots, 0);
}

export function unfoldTo({ items }: Outline, folds: Folds, id: string): Folds {
  const closed = ancestorsOf(items.get(id)).filter((item) => !folds.get(item.id));
  return closed.length === 0 ? folds : new Map([...folds, ...closed.map((item) => [item.id, true] as const)]);
}

/** One line on the screen, for all the edges between two shown items. */
export interface MergedEdge {
  id: string;
  from: string;
  to: string;
  label?: string;
  edges: ShapeEdge[];
}

export function mergeEdges(shown: ShownItem[], dependencies: ShapeEdge[]): MergedEdge[] {
  const shownAs = new Map<string, string>();
  const showAs = (item: Item, id: string): void => {
    shownAs.set(item.id, id);
    for (const child of item.children) showAs(child, id);
  };
  for (const { item, open } of shown) if (!open) showAs(item, item.id);

  const merged = new Map<string, MergedEdge>();
  for (const edge of dependencies) {
    const [from, to] = [shownAs.get(edge.from) ?? edge.from, shownAs.get(edge.to) ?? edge.to];
    if (from === to) continue;
    const id = `${from} → ${to}`;
    const label = labelOf(edge);
    const line = merged.get(id) ?? { id, from, to, label, edges: [] };
    if (line.label !== label) line.label = undefined;
    line.edges.push(edge);
    merged.set(id, line);
  }
  return [...merged.values()];
}

function labelOf({ label, when }: ShapeEdge): string | undefined {
  const values = when?.map(String).join(" | ");
  return label && values ? `${label}: ${values}` : (label ?? values);
}
