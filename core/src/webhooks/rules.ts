import { eventKey, eventName } from "../dags/event-names.ts";
import { invalid, prefixRefusals } from "../errors/refusal.ts";
import type { JsonSchema } from "../values/json-schema.ts";
import { findFault, isPlainObject } from "../values/storable.ts";
import { paramFromText } from "./form-values.ts";
import type { PickSpec, RuleSpec } from "./spec.ts";

/** One POST, with its body parsed. */
export interface Delivery {
  /** By their names in lower case. */
  headers: Readonly<Record<string, unknown>>;
  body: unknown;
  /** The values of a form are all text, whatever they stand for. */
  isForm: boolean;
}

/** What a delivery asks for. */
export type Action =
  | { type: "run"; params: unknown; labels?: Record<string, unknown> }
  | { type: "event"; name: string; key?: string; data: unknown }
  | { type: "ignore" };

export function actionFor(rules: readonly RuleSpec[], delivery: Delivery, paramsSchema?: JsonSchema): Action {
  const rule = rules.find(({ when }) =>
    when.every(([path, anyOf]) => {
      const found = valueAt(delivery, path);
      return typeof found !== "object" && anyOf.some((wanted) => wanted === found || String(wanted) === found);
    }),
  );
  if (!rule) return { type: "ignore" };
  if (rule.type === "run") {
    const params = storable(paramsOf(rule.params, delivery, paramsSchema));
    return { type: "run", params, ...(rule.labels && { labels: labelsOf(rule.labels, delivery) }) };
  }
  const { name, key, data } = rule;
  return {
    type: "event",
    name:
      typeof name === "string"
        ? eventName(name)
        : needed(delivery, name.from, (found) => eventName(name.prefix + eventKey(found))),
    key: key === undefined ? undefined : needed(delivery, key, eventKey),
    data: storable(fieldsOf(data, delivery)),
  };
}

/** Undefined where the delivery has nothing. Only what was sent counts, and not `length` or `constructor`. */
export function valueAt({ headers, body }: Delivery, path: string): unknown {
  let found: unknown = { headers, body };
  for (const step of path.split(".")) {
    const isThere =
      typeof found === "object" && found !== null && Object.prototype.propertyIsEnumerable.call(found, step);
    found = isThere ? Reflect.get(Object(found), step) : undefined;
  }
  return found;
}

function picked(delivery: Delivery, pick: PickSpec): unknown {
  return typeof pick === "string" ? valueAt(delivery, pick) : pick.value;
}

function needed(delivery: Delivery, pick: PickSpec, read: (found: unknown) => string): string {
  const found = picked(delivery, pick);
  if (found == null) throw invalid(`The delivery has nothing at ${JSON.stringify(pick)}.`);
  return prefixRefusals(`The delivery is wrong at ${JSON.stringify(pick)}. `, () => read(found));
}

type Fields = string | [name: string, PickSpec][];

function fieldsOf(fields: Fields, delivery: Delivery): unknown {
  if (typeof fields === "string") return valueAt(delivery, fields);
  return withoutMissing(fields.map(([name, pick]) => [name, picked(delivery, pick)]));
}

function paramsOf(fields: Fields, delivery: Delivery, schema: JsonSchema | undefined): unknown {
  const params = fieldsOf(fields, delivery);
  if (!isPlainObject(params)) return params;
  const picks = new Map(typeof fields === "string" ? [] : fields);
  const isText = (pick: PickSpec = "body"): boolean =>
    typeof pick === "string" && (delivery.isForm || pick.startsWith("headers."));
  return withoutMissing(
    Object.entries(params).map(([name, value]) => [
      name,
      isText(picks.get(name)) ? paramFromText(schema, name, value) : value,
    ]),
  );
}

function labelsOf(picks: [name: string, PickSpec][], delivery: Delivery): Record<string, unknown> {
  return withoutMissing(
    picks.map(([name, pick]) => {
      const found = picked(delivery, pick) ?? undefined;
      return [name, typeof found === "number" || typeof found === "boolean" ? String(found) : found];
    }),
  );
}

/** So that a param's default applies. */
function withoutMissing(fields: [string, unknown][]): Record<string, unknown> {
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function storable(value: unknown): unknown {
  const fault = findFault(value);
  if (fault) throw invalid(`The body can't be stored: ${fault}`);
  return value;
}
