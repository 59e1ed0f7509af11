import { suggestion } from "@zonda/core/errors/suggestion";
import { BLUEPRINT, blueprintOf } from "../authoring/build/blueprint.ts";
import { type BuiltTask, layoutOf } from "../authoring/build/layout.ts";
import { invalid } from "../authoring/build/mistake.ts";
import { type Notifiers, notifierNames } from "../authoring/build/notifiers.ts";
import { type UserFunction, userFunction } from "../authoring/build/readers.ts";
import type { Dag } from "../authoring/dag.ts";
import { codeOperation } from "../authoring/operators/operation.ts";

/** A copy of the DAG in which these tasks have other bodies. */
export function withStubs(dag: Dag, stubs: Record<string, unknown>): Dag {
  const blueprint = blueprintOf(dag);
  const layout = layoutOf(blueprint);
  const tasks = new Map(layout.tasks);
  for (const [id, stub] of Object.entries(stubs)) {
    const task = tasks.get(id);
    if (!task) throw invalid(`The DAG "${dag.id}" has no task "${id}" to stub.${suggestion(id, tasks.keys())}`);
    if (task.map?.result) throw invalid(`"${id}" is a mapped group. Stub its tasks, such as "${task.map.result.id}".`);
    tasks.set(id, stubbed(task, userFunction(stub, `The stub of "${id}"`)));
  }
  const copy = { ...dag, [BLUEPRINT]: { ...blueprint, layout: { ...layout, tasks } } };
  return copy;
}

/** A copy of the DAG whose notifiers work out their arguments, and then do nothing. */
export function withSilentNotifiers(dag: Dag): Dag {
  const blueprint = blueprintOf(dag);
  const layout = layoutOf(blueprint);
  const tasks = new Map(Array.from(layout.tasks, ([id, task]) => [id, { ...task, policy: silenced(task.policy) }]));
  const copy = { ...dag, [BLUEPRINT]: { ...silenced(blueprint), layout: { ...layout, tasks } } };
  return copy;
}

function silenced<T extends Notifiers>(owner: T): T {
  const { body } = codeOperation(() => {});
  return {
    ...owner,
    ...Object.fromEntries((notifierNames(owner) ?? []).map((name) => [name, { ...owner[name], body }])),
  };
}

/** An operator's arguments become the input, and its wait is gone. They are still checked as the operator's would be. */
function stubbed(task: BuiltTask, stub: UserFunction): BuiltTask {
  const { kind = "code", args, keeping } = task.operation ?? {};
  const operation = { ...codeOperation(stub), kind, args, keeping };
  return { ...task, input: args === undefined ? task.input : args, operation, isStub: true };
}
