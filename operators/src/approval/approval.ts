import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { decode } from "@zonda/core/values/codec";
import { shortText } from "@zonda/core/errors/failure";
import type { Wait } from "@zonda/core/dags/wait";
import { lazy, options as optionsOf, required, schema, string } from "@zonda/sdk/authoring/build/readers";
import type { Operator } from "@zonda/sdk/authoring/operator";
import type { Lazy } from "@zonda/sdk/authoring/ref";
import { declaredBy, describeIssues, jsonSchemaOf } from "@zonda/sdk/authoring/schemas";
import { makeOperator, type Step } from "@zonda/sdk/authoring/operators/operation";
import { WAIT_READERS, type WaitOptions, waitPolicy } from "@zonda/sdk/authoring/operators/wait-options";

const readOptions = optionsOf({ prompt: lazy(string), form: schema, ...WAIT_READERS });
const readArgs = optionsOf({ prompt: string });

/** Waits for a person. The output is their answer to `form`, as that schema returns it. A rejection skips the task. */
export function approval<S extends Schema = Schema<{}>>(
  options: WaitOptions & {
    /** The question to show. */
    prompt: Lazy<string>;
    /** The schema of the answer. One that it refuses leaves the question open. */
    form?: S;
  },
): Operator<Schema.InferOutput<S>> {
  return makeOperator(approval, "approval", () => {
    const { prompt, form, ...waitOptions } = readOptions(options, "options");
    const ask = (args: unknown): Wait => ({
      type: "approval",
      prompt: shortText(required(readArgs(args, "options").prompt, "prompt")),
      form: form && { jsonSchema: jsonSchemaOf(form) },
    });
    const always = { args: { prompt }, onlyWaits: true, waiting: waitPolicy(waitOptions), check: form && judge(form) };
    if (prompt === undefined || typeof prompt === "string") return { ...always, wait: ask({ prompt }) };
    return { ...always, body: ({ args }) => ({ wait: ask(args) }) };
  });
}

/** An answer that the form refuses is no decision, and the question stays open. */
function judge(form: Schema): Step {
  return async ({ wait }) => {
    if (wait?.type !== "approval") throw new Error("The task is not waiting for an approval.");
    const { decision, ...question } = wait;
    if (!decision) return { wait: question };
    const result = await form["~standard"].validate(decision.answer === undefined ? {} : decode(decision.answer));
    if (!result.issues) return { output: declaredBy(form, result.value) };
    const note = shortText(`The answer of ${decision.by} was refused: ${describeIssues(result.issues)}`);
    return { wait: question, note };
  };
}
