import type { Manifest } from "@zonda/core/dags";
import type { ParamFacts } from "./facts.ts";

/** A run's conf may hold more than the DAG's params. Airflow's own check has the last word, when the run starts. */
export function paramsOf(params: ParamFacts[]): Manifest["params"] {
  if (params.length === 0) return undefined;
  const properties = Object.fromEntries(params.map((param) => [param.name, propertyOf(param)]));
  const required = params.filter(needsValue).map(({ name }) => name);
  return { jsonSchema: { type: "object", properties, required, additionalProperties: true } };
}

function propertyOf({ description, schema = {}, default: value }: ParamFacts): object {
  const { description_md: markdown, $id: _, ...keywords } = schema;
  const words = description ?? markdown;
  // Each param is a schema of its own, so its references would point elsewhere among the others.
  const own = JSON.stringify(keywords).includes('"$ref"') ? {} : keywords;
  return {
    // It allows any value, and this only tells the form which field to show.
    ...(Object.keys(own).length === 0 && isScalar(value) && { "x-type": typeof value }),
    ...own,
    ...(words !== undefined && { description: words }),
    ...(value !== undefined && { default: value }),
  };
}

function isScalar(value: unknown): boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

function needsValue({ default: value, schema: { type } = {} }: ParamFacts): boolean {
  return value === undefined || (value === null && type !== undefined && ![type].flat().includes("null"));
}
