import type { JsonSchema } from "../values/json-schema.ts";
import { isPlainObject } from "../values/storable.ts";

/** A ticked checkbox sends "on". */
const BOOLEANS = new Map([
  ["true", true],
  ["on", true],
  ["false", false],
]);

/**
 * A form's field or a header, as the type that the schema gives this param. Text that is not of that type stays text,
 * for the schema to refuse. Undefined for an empty field that could not be text.
 */
export function paramFromText(schema: JsonSchema | undefined, name: string, given: unknown): unknown {
  const properties = schema?.["properties"];
  if (!schema || !isPlainObject(properties) || !Object.hasOwn(properties, name)) return given;
  return fromText(given, choicesOf(properties[name], schema), schema);
}

function fromText(given: unknown, choices: readonly JsonSchema[], root: JsonSchema, mayBeList = true): unknown {
  const ofType = (type: string): JsonSchema | undefined =>
    choices.find((choice) => [choice["type"]].flat().includes(type));
  if (typeof given === "string") {
    if (choices.length === 0 || choices.some(({ type }) => type === undefined) || ofType("string")) return given;
    if (given === "") return undefined;
    const isNumber =
      /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(given) && Math.abs(Number(given)) <= Number.MAX_SAFE_INTEGER;
    if (isNumber && (ofType("number") ?? ofType("integer"))) return Number(given);
    if (BOOLEANS.has(given) && ofType("boolean")) return BOOLEANS.get(given);
  }
  const list = mayBeList && ofType("array");
  if (!list) return given;
  const items = choicesOf(list["items"], root);
  return [given].flat().map((item) => fromText(item, items, root, false));
}

/** The members of a union, or else the schema alone. */
function choicesOf(schema: unknown, root: JsonSchema, seen = new Set<unknown>()): JsonSchema[] {
  if (!isPlainObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const { $ref, anyOf, oneOf } = schema;
  const named = typeof $ref === "string" &&
    isPlainObject(root["$defs"]) && [root["$defs"][$ref.replace("#/$defs/", "")]];
  const members = named || (anyOf ?? oneOf);
  return Array.isArray(members) ? members.flatMap((member) => choicesOf(member, root, seen)) : [schema];
}
