import { decode, encode } from "@zonda/core/codec";
import type { Assignment, Outcome } from "@zonda/core/execution";
import { Refusal } from "@zonda/core/refusal";
import { type Blueprint, blueprintOf } from "./build/blueprint.ts";
import { layoutOf } from "./build/layout.ts";
import { type CallSite, DagError } from "./build/mistake.ts";
import type { Dag } from "./dag.ts";
import { checkParams } from "./params.ts";
import { callBody } from "./run/call-body.ts";
import { Final, TaskSkipped } from "./run/ending.ts";
import type { Host } from "./run/host.ts";
import { toFailure } from "./to-failure.ts";

export type { Host };

/** Makes one call of users' code. It never rejects: whatever goes wrong is the outcome. */
export async function execute(dag: Dag, assignment: Assignment, host: Host): Promise<Outcome> {
  const blueprint = blueprintOf(dag);
  try {
    return await call(blueprint, assignment, host);
  } catch (error) {
    if (error instanceof TaskSkipped) return { type: "skip", reason: error.message || undefined };
    const final = error instanceof Final;
    const thrown = final ? error.cause : error;
    host.onThrown?.(thrown);
    const failure = toFailure(thrown, host.locate);
    failure.source ??= host.locate((blueprint.layout?.tasks.get(assignment.taskId) ?? blueprint).site.stack);
    return { type: "failure", failure, final };
  }
}

async function call(dag: Blueprint, assignment: Assignment, host: Host): Promise<Outcome> {
  switch (assignment.call) {
    case "params": {
      const checked = await checkParams(dag, decode(assignment.run.params)).catch((error: unknown) => {
        throw new Final(error);
      });
      return success(checked, `The params of "${dag.id}"`, dag.site);
    }
    case "body": {
      const task = layoutOf(dag).tasks.get(assignment.taskId);
      if (!task?.body) {
        const message = `The DAG "${dag.id}" had a task "${assignment.taskId}" with a body when it was loaded, and has none now. It must add the same tasks every time, whatever the clock or the environment.`;
        throw new DagError(message, dag.site);
      }
      return success(await callBody(dag, task, assignment, host), `The output of "${task.id}"`, task.site);
    }
    default:
      throw new Error(`A DAG has no "${assignment.call}" call.`);
  }
}

function success(value: unknown, what: string, site: CallSite): Outcome {
  try {
    return { type: "success", output: value === undefined ? undefined : encode(value, what) };
  } catch (error) {
    throw new Final(error instanceof Refusal ? new DagError(error.message, site) : error);
  }
}
