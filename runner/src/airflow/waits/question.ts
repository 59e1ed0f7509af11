import type { Approval, Decision } from "@zonda/core/dags";
import { encode, toJson } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";
import { ordinaryValue, plainPythonForm } from "../tasks/python-values.ts";

/** Airflow's `CreateHITLDetailPayload`. */
export type Question = {
  subject: string;
  body: string | null;
  options: string[];
  defaults: string[] | null;
  multiple: boolean | null;
  params: JsonObject | null;
  assigned_users: { id: string; name: string }[] | null;
};

type Param = { value: Json; description?: string | null; schema: JsonObject };

/** The form's field for the choice. Airflow keeps this name from params. */
const CHOICE = "_options";
const [APPROVE, REJECT] = ["Approve", "Reject"];

/** A choice of Approve or Reject is the decision itself. Any other is a field of the form. */
export function approvalFor(question: Question): Approval {
  const { subject, body, options, assigned_users: users } = question;
  const fields = paramsOf(question).map(([name, param]) => ({ name, ...fieldOf(param) }));
  if (options.length > 1 && !isYesOrNo(question)) fields.unshift({ name: CHOICE, ...choiceField(question) });
  const jsonSchema = {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.flatMap(({ name, isRequired }) => (isRequired ? name : [])),
    additionalProperties: false,
  };
  return {
    type: "approval",
    prompt: body ? `${subject}\n\n${body}` : subject,
    ...(fields.length > 0 && { form: { jsonSchema } }),
    ...(users?.length && { assignees: [...new Set(users.flatMap(({ id, name }) => [name, id]))] }),
    ...(isYesOrNo(question) && { resumesIfRejected: true }),
  };
}

/** The event that the operator's `execute_complete` is given. With no decision, the time ran out. */
export function eventOf(question: Question, decision: Decision | undefined, now: Date): JsonObject {
  const { options, defaults } = question;
  if (!decision && !defaults) {
    return { error: "The time for a response passed, and there was none.", error_type: "timeout" };
  }
  const { [CHOICE]: choice, ...given } = plainPythonForm(decision?.answer ?? encode({}, "The answer")) as JsonObject;
  const decided = decision && isYesOrNo(question) ? [decision.approved ? APPROVE : REJECT] : undefined;
  return {
    chosen_options: decided ?? (typeof choice === "string" ? [choice] : choice) ?? defaults ?? options,
    params_input: { ...Object.fromEntries(paramsOf(question).map(([name, { value }]) => [name, value])), ...given },
    responded_at: decision?.at ?? now.toISOString(),
    responded_by_user: decision ? { id: idOf(question, decision.by), name: decision.by } : null,
    timedout: !decision,
  };
}

function idOf({ assigned_users: users }: Question, by: string): string {
  return users?.find(({ name }) => name === by)?.id ?? by;
}

function isYesOrNo({ options, multiple }: Question): boolean {
  return !multiple && options.length === 2 && options.includes(APPROVE) && options.includes(REJECT);
}

/** Before Airflow 3.1.3 a param comes as its bare value. */
function paramsOf({ params }: Question): [string, Param][] {
  return Object.entries(params ?? {}).map(([name, given = null]) => {
    const isWhole = typeof given === "object" && given !== null && "schema" in given && "value" in given;
    return [name, isWhole ? (given as Param) : { value: given, schema: {} }];
  });
}

function fieldOf({ value, description, schema }: Param): { schema: object; isRequired: boolean } {
  const [usual, declared] = [toJson(ordinaryValue(value)), toJson(ordinaryValue(schema)) as JsonObject];
  // Without a type, the page would ask for JSON.
  const type = declared.enum === undefined && typeof usual !== "object" ? { type: typeof usual } : {};
  return {
    schema: { ...type, ...declared, ...(description && { description }), ...(usual !== null && { default: usual }) },
    isRequired: usual === null && declared.type !== undefined && ![declared.type].flat().includes("null"),
  };
}

function choiceField({ options, defaults, multiple }: Question): { schema: object; isRequired: boolean } {
  const one = { type: "string", enum: options };
  const schema = multiple
    ? {
        title: "Options",
        description: `Any of: ${options.join(", ")}`,
        type: "array",
        items: one,
        minItems: 1,
        uniqueItems: true,
      }
    : { title: "Option", ...one };
  const usual = multiple ? defaults : defaults?.[0];
  return { schema: defaults?.length ? { ...schema, default: usual } : schema, isRequired: !defaults?.length };
}
