import type { Outcome } from "@zonda/core/runs/execution";
import { blueprintOf } from "../authoring/build/blueprint.ts";
import { DagError } from "../authoring/build/mistake.ts";
import type { Dag } from "../authoring/dag.ts";
import { OperatorNotRun } from "../authoring/operators/operation.ts";
import { CallScope, type Order } from "./call.ts";
import { callTask } from "./call-task.ts";
import { Final, stored, TaskSkipped } from "./ending.ts";
import { expand } from "./expand.ts";
import type { Host } from "./host.ts";
import { notify } from "./notify.ts";
import { retryAfterOf } from "./retry-after.ts";
import { declaredBy, describeIssues } from "../authoring/schemas.ts";
import { toFailure } from "./to-failure.ts";

export type { Host };

/** Makes one call of users' code. It never rejects: whatever goes wrong is the outcome. */
export async function execute(dag: Dag, order: Order, host: Host): Promise<Outcome> {
  const blueprint = blueprintOf(dag);
  try {
    return await make(new CallScope(blueprint, order, host));
  } catch (error) {
    if (error instanceof TaskSkipped) return { type: "skip", reason: error.message || undefined };
    const thrown = error instanceof Final ? error.cause : error;
    host.onThrown?.(thrown);
    const failure = toFailure(thrown, host.locate);
    failure.source ??= host.locate((blueprint.layout?.tasks.get(order.taskId) ?? blueprint).site.stack);
    const final = error instanceof Final || error instanceof OperatorNotRun;
    return { type: "failure", failure, final, retryAfterMs: retryAfterOf(thrown) };
  }
}

function make(call: CallScope): Promise<Outcome> {
  const name = call.order.call;
  switch (name) {
    case "params":
      return checkParams(call);
    case "expand":
      return expand(call);
    case "body":
    case "check":
    case "cancel":
      return callTask(call, name);
    default:
      return notify(call, name);
  }
}

/** The output is what the DAG's schema makes of the params that the run was given. */
async function checkParams({ dag: { id, params: schema, site }, params }: CallScope): Promise<Outcome> {
  let checked = params;
  try {
    const result = await schema?.["~standard"].validate(params);
    if (result?.issues) throw new DagError(`Wrong params for the DAG "${id}": ${describeIssues(result.issues)}`, site);
    if (result) checked = result.value;
  } catch (error) {
    throw new Final(error);
  }
  if (checked === undefined) return { type: "success" };
  return { type: "success", output: stored(declaredBy(schema, checked), `The params of "${id}"`, site) };
}
