import { invalid, suggestion } from "@zonda/core/errors";
import { type DagDefinition, DEFINITION, definitionOf } from "../authoring/build/definition.ts";
import type { BuiltTask } from "../authoring/build/nodes.ts";
import { mapNotifiers } from "../authoring/build/notifiers.ts";
import { type UserFunction, userFunction } from "../authoring/build/readers.ts";
import { taskGraphOf } from "../authoring/build/task-graph.ts";
import type { Dag } from "../authoring/dag.ts";
import { codeOperation, type Operation } from "../authoring/operators/operation.ts";

/** A copy of the DAG in which these tasks have other bodies. */
export function withStubs(dag: Dag, stubs: Record<string, unknown>): Dag {
  const definition = definitionOf(dag);
  const { returnedTasks } = taskGraphOf(definition);
  const tasks = new Map(taskGraphOf(definition).tasks);
  for (const [name, stub] of Object.entries(stubs)) {
    const id = returnedTasks.get(name) ?? name;
    if (id !== name && tasks.has(name)) {
      throw invalid(
        `The stub "${name}" could be for the task of that id, or for "${id}", which the builder returns under that name.`,
      );
    }
    const task = tasks.get(id);
    if (!task) throw invalid(`The DAG "${dag.id}" has no task "${id}" to stub.${suggestion(id, tasks.keys())}`);
    if (task.map?.result) throw invalid(`"${id}" is a mapped group. Stub its tasks, such as "${task.map.result.id}".`);
    tasks.set(id, stubbed(task, userFunction(stub, `The stub of "${id}"`)));
  }
  return withTasks(dag, definition, tasks);
}

/** A copy of the DAG whose notifiers work out their arguments, and then do nothing. */
export function withSilentNotifiers(dag: Dag): Dag {
  const definition = definitionOf(dag);
  const { body } = codeOperation(() => {});
  const silence = (notifier: Operation): Operation => ({ ...notifier, body, python: undefined });
  const tasks = new Map(taskGraphOf(definition).tasks);
  for (const [id, task] of tasks) tasks.set(id, { ...task, policy: mapNotifiers(task.policy, silence) });
  return withTasks(dag, mapNotifiers(definition, silence), tasks);
}

function withTasks(dag: Dag, definition: DagDefinition, tasks: Map<string, BuiltTask>): Dag {
  const copy = { ...dag, [DEFINITION]: { ...definition, taskGraph: { ...taskGraphOf(definition), tasks } } };
  return copy;
}

/** An operator's arguments become the input, and its wait is gone. They are still checked as the operator's would be. */
function stubbed(task: BuiltTask, stub: UserFunction): BuiltTask {
  const { kind = "code", args, keeping } = task.operation ?? {};
  const operation = { ...codeOperation(stub), kind, args, keeping };
  return { ...task, input: args === undefined ? task.input : args, operation, isStub: true };
}
