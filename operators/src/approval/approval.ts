import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Lazy, Operator, WaitOptions } from "@zonda/sdk";
import { makeOperator, read, required } from "@zonda/sdk/operator-kit";

const readOptions = read.options({
  prompt: read.lazy(read.string),
  form: read.schema,
  every: read.asGiven,
  timeout: read.asGiven,
  onTimeout: read.asGiven,
});
const readArgs = read.options({ prompt: read.string });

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
    const { prompt, form } = readOptions(options, "options");
    const { every, timeout, onTimeout } = options;
    required(prompt, "prompt");
    const whenKnown = (args: unknown): string => required(readArgs(args, "options").prompt, "prompt");
    return {
      args: { prompt },
      waitFor: { type: "approval", prompt: typeof prompt === "string" ? prompt : whenKnown, form },
      waitOptions: { every, timeout, onTimeout },
    };
  });
}
