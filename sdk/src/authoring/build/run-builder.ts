import { types } from "node:util";
import type { Builder } from "../builder.ts";
import { addChain } from "./add-chain.ts";
import { addMap, addMappedGroup, addTask } from "./add-task.ts";
import type { Draft, GroupNode, Node, Place } from "./draft.ts";
import { Group, Task } from "./handles.ts";
import { blaming, type CallSite, callSite, DagError, invalid } from "./mistake.ts";
import { identifier, shortString, type UserFunction, userFunction } from "./readers.ts";
import { createRef } from "./refs.ts";

/** Where a builder puts its tasks. `owner` is the innermost group, mapped or not. */
type Scope = Pick<Place, "within" | "mappedBy"> & { owner?: Node };

/** Calls the function that builds the DAG or one of its groups. Returns what that returned. */
export function runBuilder(draft: Draft, { owner, within, mappedBy }: Scope, build: UserFunction): unknown {
  const subject = owner ? `group "${owner.id}"` : `DAG "${draft.dag.id}"`;
  let open = true;

  function enter(method: (...args: never[]) => unknown): CallSite {
    const site = callSite(method);
    if (open) return site;
    throw new DagError(
      `The builder of the ${subject} was used after its function returned. Add every task before then: not in a task's body, a timer or a promise.`,
      site,
    );
  }

  function placeOf(givenId: unknown, call: string, site: CallSite): Place {
    const id = blaming(site, call, () => {
      const own = identifier(givenId, "the id");
      return owner ? shortString(`${owner.id}.${own}`, "the id, with its groups in front,") : own;
    });
    return { id, site, within, mappedBy };
  }

  function task(id: unknown, ...args: unknown[]): Task {
    const place = placeOf(id, "task()", enter(task));
    return blaming(place.site, `Task "${place.id}"`, () => addTask(draft, place, args));
  }

  function map(id: unknown, options: unknown, body: unknown): Task {
    const place = placeOf(id, "map()", enter(map));
    return blaming(place.site, `Task "${place.id}"`, () => addMap(draft, place, options, body));
  }

  function group(id: unknown, givenBuild: unknown): Group {
    const place = placeOf(id, "group()", enter(group));
    const node: GroupNode = { type: "group", ...place, links: new Map(), tasks: [] };
    const buildGroup = blaming(place.site, `Group "${place.id}"`, () => {
      draft.add(node);
      return userFunction(givenBuild, "the second argument");
    });
    return new Group(draft, node, runBuilder(draft, { owner: node, within: [...within, node], mappedBy }, buildGroup));
  }

  function mapGroup(id: unknown, options: unknown, givenBuild: unknown): Task {
    const place = placeOf(id, "mapGroup()", enter(mapGroup));
    const blamed = <T>(read: () => T): T => blaming(place.site, `Group "${place.id}"`, read);
    const node = blamed(() => addMappedGroup(draft, place, options));
    const buildCopy = blamed(() => userFunction(givenBuild, "the third argument"));
    const item = createRef({ dag: draft.dag, origin: { type: "item", taskId: node.id }, path: [] });
    const returned = runBuilder(draft, { owner: node, within, mappedBy: node }, (g) => buildCopy(g, item));
    return blamed(() => {
      const result = Task.nodeOf(returned, "what its function returns, which gives its output,", draft);
      if (!node.map || result.mappedBy !== node) {
        throw invalid(`its function must return one of its own tasks, and not "${result.id}".`);
      }
      node.map.result = result;
      return new Task(draft, node);
    });
  }

  function chain(...steps: unknown[]): void {
    const site = enter(chain);
    blaming(site, "chain()", () => addChain(draft, steps, site));
  }

  const params = createRef({ dag: draft.dag, origin: { type: "params" }, path: [] });
  const run = createRef({ dag: draft.dag, origin: { type: "run" }, path: [] });
  try {
    const builder = { params, run, task, map, group, mapGroup, chain };
    const result = build(builder satisfies Record<keyof Builder<unknown>, unknown>);
    if (!types.isPromise(result)) return result;
    // The rest of it will fail on the closed builder, which adds nothing to the error below.
    result.catch(() => {});
    throw new DagError(
      `The function that builds the ${subject} can't be async. Await inside a task's body, or at the top of the file.`,
      (owner ?? draft.dag).site,
    );
  } finally {
    open = false;
  }
}
