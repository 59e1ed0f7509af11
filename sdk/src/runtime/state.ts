import { invalid, storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { HOOK_NAMES } from "@zonda/core/runs";
import { decode, encode, type Encoded } from "@zonda/core/values";
import { asGiven, options as optionsOf, schema as schemaReader, wrong } from "../authoring/build/readers.ts";
import { describeIssues } from "../authoring/schemas.ts";
import type { State } from "../authoring/state.ts";
import type { CallScope } from "./call-scope.ts";

const readOptions = optionsOf({ schema: schemaReader, default: asGiven });

export function createState(call: CallScope): State {
  function get<T>(name: string, options?: object): Promise<T>;
  async function get(name: string, options: object = {}): Promise<unknown> {
    const { schema, default: fallback } = readOptions(options, "state.get(): options");
    const data = await call.host.readState(stateName(name));
    if (data === undefined) return fallback;
    if (!schema) return decode(data);
    const result = await schema["~standard"].validate(decode(data));
    if (result.issues) throw invalid(`The state "${name}" does not fit its schema: ${describeIssues(result.issues)}`);
    return result.value;
  }

  async function set(name: string, value: unknown): Promise<void> {
    const hook = HOOK_NAMES[call.execution.call];
    const refusal = `can't set the state "${stateName(name)}", since state is stored only with a task's success.`;
    if (hook) throw invalid(`The ${hook} ${refusal}`);
    if (call.execution.call === "body" && call.task.operation?.waiting)
      throw invalid(`The start of a job ${refusal} Set it in the check that is ready.`);
    await call.host.writeState(name, encodeState(name, value));
  }

  return { get, set };
}

/** Null for undefined, which unsets the name. */
export function encodeState(name: string, value: unknown): Encoded | null {
  if (value === undefined) return null;
  const data = encode(value, `The state "${name}"`);
  if (Buffer.byteLength(data) <= LIMITS.stateBytes) return data;
  throw invalid(`The state "${name}" is larger than the limit of ${LIMITS.stateBytes / 1024} KiB.`);
}

function stateName(name: unknown): string {
  if (typeof name === "string" && name !== "" && name.length <= LIMITS.idLength && storableText(name) === name)
    return name;
  throw wrong("The name of a state", `text of 1 to ${LIMITS.idLength} characters`, name);
}
