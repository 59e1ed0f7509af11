import { BLUEPRINT, blueprintOf } from "../build/blueprint.ts";
import { layoutOf } from "../build/layout.ts";
import { invalid, suggestion } from "../build/mistake.ts";
import { userFunction } from "../build/readers.ts";
import type { Dag } from "../dag.ts";

/** A copy of the DAG in which these tasks have other bodies. */
export function withStubs(dag: Dag, stubs: Record<string, unknown>): Dag {
  const blueprint = blueprintOf(dag);
  const layout = layoutOf(blueprint);
  const tasks = new Map(layout.tasks);
  for (const [id, stub] of Object.entries(stubs)) {
    const task = tasks.get(id);
    if (!task) throw invalid(`The DAG "${dag.id}" has no task "${id}" to stub.${suggestion(id, tasks.keys())}`);
    tasks.set(id, { ...task, body: userFunction(stub, `The stub of "${id}"`) });
  }
  const stubbed = { ...dag, [BLUEPRINT]: { ...blueprint, layout: { ...layout, tasks } } };
  return stubbed;
}
