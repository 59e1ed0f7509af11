import type { MergedEdge, ShownItem } from "./folding.ts";
import { boxSize, type Drawing } from "./layout.ts";

/** No size depends on a state, so a run moves nothing as it goes. */
export function drawingOf(shown: ShownItem[], edges: MergedEdge[]): Drawing {
  return {
    boxes: shown.map(({ item: { id, label, parent, task, type } }) => {
      const hasCounts = type !== "task" || task?.mapped || task?.mappedBy;
      return { id, parent: parent?.id, ...boxSize(label, hasCounts ? (type === "mappedGroup" ? 72 : 28) : 0) };
    }),
    lines: edges.map(({ id, from, to, label }) => ({ id, from, to, label })),
  };
}
