import type { JsonSchema } from "../values/json-schema.ts";

/** Of Airflow's params, each a JSON Schema. A run's conf may hold more than they name. */
export function airflowParamsSchema(params: Record<string, JsonSchema>): JsonSchema {
  const entries = Object.entries(params);
  const properties = Object.fromEntries(entries.map(([name, param]) => [name, withFieldType(param)]));
  const required = entries.filter(([, param]) => needsValue(param)).map(([name]) => name);
  return { type: "object", properties, required, additionalProperties: true };
}

/** A param with only a default allows any value, and this only tells the form which field to show. */
function withFieldType(param: JsonSchema): JsonSchema {
  const { default: value, description: _, ...keywords } = param;
  const isScalar = ["string", "number", "boolean"].includes(typeof value);
  return isScalar && Object.keys(keywords).length === 0 ? { "x-type": typeof value, ...param } : param;
}

function needsValue({ default: value, type }: JsonSchema): boolean {
  return value === undefined || (value === null && type !== undefined && ![type].flat().includes("null"));
}
