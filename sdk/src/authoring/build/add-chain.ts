import { invalid } from "@zonda/core/errors";
import type { CallSite } from "../errors.ts";
import type { DeclaredGraph } from "./declared-graph.ts";
import { Edge } from "./handles.ts";
import type { Endpoint } from "./nodes.ts";
import { listOf } from "./readers.ts";

export function addChain(graph: DeclaredGraph, given: unknown[], site: CallSite): void {
  const read = (value: unknown, name: string): Endpoint => Edge.read(value, name, graph);
  const link = (from: Endpoint, to: Endpoint): void => graph.link(from, to.node, site);
  let before: Endpoint | Endpoint[] | undefined;
  for (const [index, value] of given.entries()) {
    const step = (Array.isArray(value) ? listOf(read) : read)(value, `step ${index + 1}`);
    // What stands on either side of an empty list must still run in order.
    if (Array.isArray(step) && step.length === 0) continue;
    if (Array.isArray(before) && Array.isArray(step)) {
      if (before.length !== step.length) {
        throw invalid(
          `step ${index + 1} is a list of ${step.length} after a list of ${before.length}. Two lists join pairwise, so they must be of one length. To join all to all, put a task between them.`,
        );
      }
      for (const [place, from] of before.entries()) link(from, step[place] ?? from);
    } else if (before) {
      for (const from of [before].flat()) for (const to of [step].flat()) link(from, to);
    }
    before = step;
  }
}
