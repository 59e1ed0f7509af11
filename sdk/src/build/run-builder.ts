import { types } from "node:util";
import type { Builder } from "../builder.ts";
import { addChain } from "./add-chain.ts";
import { addTask } from "./add-task.ts";
import type { Draft, GroupNode } from "./draft.ts";
import { Group, type Task } from "./handles.ts";
import { blaming, type CallSite, callSite, DagError } from "./mistake.ts";
import { identifier, shortString, type UserFunction, userFunction } from "./readers.ts";
import { createRef } from "./refs.ts";

/** Calls the function that builds the DAG or, inside `within`, one of its groups. Returns what that returned. */
export function runBuilder(draft: Draft, within: readonly GroupNode[], build: UserFunction): unknown {
  const owner = within.at(-1);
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

  function fullId(id: unknown, call: string, site: CallSite): string {
    return blaming(site, call, () => {
      const own = identifier(id, "the id");
      return owner ? shortString(`${owner.id}.${own}`, "the id, with its groups in front,") : own;
    });
  }

  function task(givenId: unknown, ...args: unknown[]): Task {
    const site = enter(task);
    const id = fullId(givenId, "task()", site);
    return blaming(site, `Task "${id}"`, () => addTask(draft, { id, site, within }, args));
  }

  function group(givenId: unknown, givenBuild: unknown): Group {
    const site = enter(group);
    const id = fullId(givenId, "group()", site);
    const node: GroupNode = { type: "group", id, site, within, links: new Map(), tasks: [] };
    const buildGroup = blaming(site, `Group "${id}"`, () => {
      draft.add(node);
      return userFunction(givenBuild, "the second argument");
    });
    return new Group(draft, node, runBuilder(draft, [...within, node], buildGroup));
  }

  function chain(...steps: unknown[]): void {
    const site = enter(chain);
    blaming(site, "chain()", () => addChain(draft, steps, site));
  }

  const params = createRef({ dag: draft.dag, origin: { type: "params" }, path: [] });
  const run = createRef({ dag: draft.dag, origin: { type: "run" }, path: [] });
  try {
    const result = build({ params, run, task, group, chain } satisfies Record<keyof Builder<unknown>, unknown>);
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
