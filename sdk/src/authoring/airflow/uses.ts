import type { PythonUse } from "@zonda/core/runs";
import { encode } from "@zonda/core/values";
import { definitionOf } from "../build/definition.ts";
import { type Notifiers, notifiersOf } from "../build/notifiers.ts";
import { isRef } from "../operators/arguments.ts";
import { taskGraphOf } from "../build/task-graph.ts";
import type { Dag } from "../dag.ts";
import { atCallSite, type CallSite, DagError } from "../errors.ts";
import type { SourcePosition } from "@zonda/core/errors";
import { eachLeaf, isText } from "../text/pieces.ts";
import { isMarked } from "./marks.ts";

type Use<U = PythonUse> = U extends unknown ? Omit<U, "dagId" | "taskId" | "source"> : never;

/** All that the DAG leaves to Python. Throws for what is wrong with that as far as TypeScript can tell. */
export function pythonUsesOf(dag: Dag, locate?: (stack: string) => SourcePosition | undefined): PythonUse[] {
  const definition = definitionOf(dag);
  const uses: PythonUse[] = [];
  const add = (use: Use, site: CallSite, taskId?: string): void => {
    if (definition.replaces === undefined && use.type !== "operator" && use.type !== "params") {
      const example = `replaces: "./${dag.id}.py"`;
      throw new DagError(`DAG "${dag.id}": to use a part of a Python DAG, name its file, as in ${example}.`, site);
    }
    uses.push({ ...use, dagId: dag.id, taskId, source: locate?.(site.stack) });
  };
  const addCallbacks = (owner: Notifiers, site: CallSite, taskId?: string): void => {
    if (notifiersOf(owner).some(([, { python }]) => python)) add({ type: "callbacks" }, site, taskId);
  };

  if (isMarked(definition.schedule, "schedule")) add({ type: "schedule" }, definition.site);
  if (isMarked(definition.params, "params")) add({ type: "params" }, definition.site);
  addCallbacks(definition, definition.site);
  for (const { id, site, operation, map, policy } of taskGraphOf(definition).tasks.values()) {
    const python = operation?.python;
    if (python?.type === "operator") {
      const args = atCallSite(site, `Task "${id}"`, () => knownArguments(operation?.args ?? {}));
      add({ ...python, ...args }, site, id);
    }
    if (python?.type === "callbacks") throw new DagError(`Task "${id}": pythonCallbacks() is a notifier.`, site);
    if (python?.type === "task") add(python, site, id);
    if (map?.isExpandedByPython) add({ type: "elements" }, site, id);
    addCallbacks(policy, site, id);
  }
  return uses;
}

function knownArguments(args: {}): Pick<Extract<PythonUse, { type: "operator" }>, "args" | "unknown"> {
  const entries = Object.entries(args);
  const unknown = entries.filter(([, value]) => isLazy(value)).map(([name]) => name);
  const known = Object.fromEntries(entries.filter(([name]) => !unknown.includes(name)));
  return { args: encode(known, "the arguments"), unknown };
}

function isLazy(value: unknown): boolean {
  let found = false;
  eachLeaf(value, (leaf) => void (found ||= isText(leaf) || isRef(leaf)));
  return found;
}
