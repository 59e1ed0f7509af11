import { types } from "node:util";
import { invalid } from "@zonda/core/errors";
import type { Builder } from "../builder.ts";
import { atCallSite, type CallSite, callSite, DagError } from "../errors.ts";
import { GROUP_READERS } from "./about.ts";
import { addChain } from "./add-chain.ts";
import { addMap, addMappedGroup, addTask, itemOf } from "./add-task.ts";
import type { DeclaredGraph } from "./declared-graph.ts";
import { Group, Task } from "./handles.ts";
import type { GroupNode, Node, Placement } from "./nodes.ts";
import { identifier, options, shortString, type UserFunction, userFunction } from "./readers.ts";
import { createRef } from "./refs.ts";

/** Where a builder puts its tasks. `owner` is the innermost group, mapped or not. */
type Scope = Pick<Placement, "within" | "mappedBy"> & { owner?: Node };

/** Calls the function that builds the DAG or one of its groups. Returns what that returned. */
export function runBuilder(graph: DeclaredGraph, { owner, within, mappedBy }: Scope, build: UserFunction): unknown {
  const subject = owner ? `group "${owner.id}"` : `DAG "${graph.dag.id}"`;
  let open = true;

  function enter(method: (...args: never[]) => unknown): CallSite {
    const site = callSite(method);
    if (open) return site;
    throw new DagError(
      `The builder of the ${subject} was used after its function returned. Add every task before then: not in a task's body, a timer or a promise.`,
      site,
    );
  }

  function placeOf(givenId: unknown, call: string, site: CallSite): Placement {
    const id = atCallSite(site, call, () => {
      const own = identifier(givenId, "the id");
      if (!owner || owner.prefixIds === false) return own;
      return shortString(`${owner.id}.${own}`, "the id, with its groups in front,");
    });
    return { id, site, within, mappedBy };
  }

  function task(id: unknown, ...args: unknown[]): Task {
    const place = placeOf(id, "task()", enter(task));
    return atCallSite(place.site, `Task "${place.id}"`, () => addTask(graph, place, args));
  }

  function map(id: unknown, given: unknown, body: unknown): Task {
    const place = placeOf(id, "map()", enter(map));
    return atCallSite(place.site, `Task "${place.id}"`, () => addMap(graph, place, given, body));
  }

  function group(id: unknown, ...args: unknown[]): Group {
    const place = placeOf(id, "group()", enter(group));
    const node: GroupNode = { type: "group", ...place, links: new Map(), tasks: [] };
    const buildGroup = atCallSite(place.site, `Group "${place.id}"`, () => {
      graph.add(node);
      if (args.length < 2) return userFunction(args[0], "the second argument");
      Object.assign(node, options(GROUP_READERS)(args[0], "options"));
      return userFunction(args[1], "the third argument");
    });
    return new Group(graph, node, runBuilder(graph, { owner: node, within: [...within, node], mappedBy }, buildGroup));
  }

  function mapGroup(id: unknown, given: unknown, givenBuild: unknown): Task {
    const place = placeOf(id, "mapGroup()", enter(mapGroup));
    const atGroup = <T>(read: () => T): T => atCallSite(place.site, `Group "${place.id}"`, read);
    const node = atGroup(() => addMappedGroup(graph, place, given));
    const buildCopy = atGroup(() => userFunction(givenBuild, "the third argument"));
    const item = itemOf(graph, place);
    const returned = runBuilder(graph, { owner: node, within, mappedBy: node }, (g) => buildCopy(g, item));
    return atGroup(() => {
      const result = Task.nodeOf(returned, "what its function returns, which gives its output,", graph);
      if (!node.map || result.mappedBy !== node) {
        throw invalid(`its function must return one of its own tasks, and not "${result.id}".`);
      }
      node.map.result = result;
      return new Task(graph, node);
    });
  }

  function chain(...steps: unknown[]): void {
    const site = enter(chain);
    atCallSite(site, "chain()", () => addChain(graph, steps, site));
  }

  const params = createRef({ dag: graph.dag, origin: { type: "params" }, path: [] });
  const run = createRef({ dag: graph.dag, origin: { type: "run" }, path: [] });
  try {
    const builder = { params, run, task, map, group, mapGroup, chain };
    const result = build(builder satisfies Record<keyof Builder<unknown>, unknown>);
    if (!types.isPromise(result)) return result;
    // The rest of it will fail on the closed builder, which adds nothing to the error below.
    result.catch(() => {});
    throw new DagError(
      `The function that builds the ${subject} can't be async. Await inside a task's body, or at the top of the file.`,
      (owner ?? graph.dag).site,
    );
  } finally {
    open = false;
  }
}
