import { invalid } from "@zonda/core/errors";
import type { RunServices } from "@zonda/core/runs";
import { wrong } from "../authoring/build/readers.ts";
import { refuseHandle } from "../authoring/build/ref-collector.ts";
import { describeRef, targetOf } from "../authoring/build/refs.ts";
import { type Operation, operationOf, type StepCall } from "../authoring/operators/operation.ts";
import { keptArguments } from "../authoring/text/keep-text.ts";
import { eachLeaf, eachTemplate } from "../authoring/text/pieces.ts";
import { mapLeaves } from "../templates/leaves.ts";
import { resolveArguments } from "./arguments.ts";
import type { CallScope } from "./call-scope.ts";
import { StepOutcome } from "./step-outcome.ts";

/** `ctx.call`, from inside the step that `outer` describes, which began at `beganAt` by `performance.now()`. */
export async function callOperator(
  call: CallScope,
  outer: Omit<StepCall, "args">,
  beganAt: number,
  operator: unknown,
): Promise<unknown> {
  const operation = operationOf(operator);
  if (!operation) throw wrong("ctx.call(): the argument", "an operator, such as shell`ls`", operator);
  const { kind, body } = operation;
  if (!body || operation.waiting)
    throw invalid(`ctx.call() can't run ${kind}(), which waits. Give it a task of its own.`);
  checkArguments(operation, beganAt);
  // A template reads the run past the context, so for `cache` it depends on the very run.
  eachTemplate(operation.args, () => outer.ctx.runId);
  const args = await resolveArguments(call, operation);
  outer.ctx.signal.throwIfAborted();
  // The operator's `fail` and `retryAt` are its own, so that the caller may catch them and go on.
  const outcome = new StepOutcome();
  const own = { fail: outcome.fail, retryAt: outcome.retryAt };
  // A copy would count, for `cache`, as a read of every field.
  const ctx = new Proxy(outer.ctx, {
    get: (shared, name): unknown => Reflect.get(Object.hasOwn(own, name) ? own : shared, name),
  });
  const result = await outcome.watch(() => body({ ...outer, args, ctx }));
  return "output" in result ? result.output : undefined;
}

function checkArguments({ kind, args, keeping }: Operation, beganAt: number): void {
  eachLeaf(args, (leaf) => {
    refuseHandle(leaf, `ctx.call(): ${kind}()`);
    const target = targetOf(leaf);
    if (!target) return;
    const advice =
      target.origin.type === "variable"
        ? "Use await ctx.variable()."
        : "Put it in the task's input, and use ctx.input.";
    throw invalid(`ctx.call(): ${kind}() holds the Ref ${describeRef(target)}. ${advice}`);
  });
  // Also in a message, since a value that is read as Jinja could ask for any secret.
  eachTemplate(args, ({ file, madeAt }) => {
    if (file || madeAt <= beganAt) return;
    throw invalid(
      `ctx.call(): ${kind}() holds a jinja() that was made in the body, and so could have values pasted into its source. Write it as text\`…\`, or make it outside the body.`,
    );
  });
  if (!keeping?.textIsCode) return;
  for (const [name, value] of keptArguments(args, keeping)) {
    mapLeaves(value, (leaf) => {
      if (typeof leaf !== "string") return;
      throw invalid(
        `ctx.call(): the ${name} of ${kind}() is a plain string, which could have values pasted into it. Write it as text\`…\`, whose holes stay values.`,
      );
    });
  }
}

/** A task is given the same run each time that it triggers a DAG, which is right for a retry but not for a loop. */
export function oneTriggerEach(services: RunServices): RunServices {
  const triggered = new Set<string>();
  return {
    ...services,
    async triggerRun(request) {
      if (triggered.has(request.dagId)) {
        throw invalid(`A task can trigger "${request.dagId}" only once. For many runs, put triggerDag in a mapGroup.`);
      }
      triggered.add(request.dagId);
      return services.triggerRun(request);
    },
  };
}
