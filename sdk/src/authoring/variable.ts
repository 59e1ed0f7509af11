import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { invalid } from "@zonda/core/errors";
import { asGiven, options as optionsOf, type Reader, schema, shortString, wrong } from "./build/readers.ts";
import { createRef, targetOf, type VariableRequest } from "./build/refs.ts";
import type { VariableOptions } from "./context.ts";
import { atCallSite, callSite } from "./errors.ts";
import type { Ref } from "./ref.ts";
import { eachLeaf, isText } from "./text/pieces.ts";

const readOptions = optionsOf({ json: schema, default: asGiven });

/**
 * A Ref to a Variable, which each attempt reads afresh. One that is unset and has no default fails the task.
 *
 * @example
 * d.task("upload", upload({ bucket: variable("bucket") }));
 */
export function variable<S extends Schema = Schema<string>, D = never>(
  key: string,
  options?: VariableOptions<S, D>,
): Ref<Schema.InferOutput<S> | D>;
export function variable(key: unknown, options?: object): object {
  const request = atCallSite(callSite(variable), "variable()", () => variableRequest(key, options));
  return createRef({ origin: { type: "variable", ...request }, path: [] });
}

export function variableRequest(key: unknown, options: object = {}): VariableRequest {
  const { json, default: value } = readOptions(options, "options");
  eachLeaf(value, (leaf) => {
    if (targetOf(leaf) ?? isText(leaf)) throw invalid("default must be a plain value, with no Ref or Text in it.");
  });
  return { key: secretName(key, "the key"), json, fallback: "default" in options ? { value } : undefined };
}

/** The key of a Variable, or the id of a Connection. */
export const secretName: Reader<string> = (value, name) => {
  if (value === "") throw wrong(name, "a name", value);
  return shortString(value, name);
};
