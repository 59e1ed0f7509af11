import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Lazy, Operator, WaitOptions } from "@zonda/sdk/index";
import {
  declaredBy,
  decode,
  describeIssues,
  jsonSchemaOf,
  lazy,
  makeOperator,
  options as optionsOf,
  required,
  schema,
  shortText,
  type Step,
  string,
  type Wait,
  WAIT_READERS,
  waitPolicy,
} from "@zonda/sdk/operator-kit";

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
