import { airflowParamsSchema, type Manifest } from "@zonda/core/dags";
import type { JsonSchema } from "@zonda/core/values";
import type { ParamFacts } from "./facts.ts";

/** Airflow's own check has the last word, when the run starts. */
export function paramsOf(params: ParamFacts[]): Manifest["params"] {
  if (params.length === 0) return undefined;
  const properties = Object.fromEntries(params.map((param) => [param.name, propertyOf(param)]));
  return { jsonSchema: airflowParamsSchema(properties) };
}

function propertyOf({ description, schema = {}, default: value }: ParamFacts): JsonSchema {
  const { description_md: markdown, $id: _, ...keywords } = schema;
  const words = description ?? markdown;
  // Each param is a schema of its own, so its references would point elsewhere among the others.
  const own = JSON.stringify(keywords).includes('"$ref"') ? {} : keywords;
  return {
    ...own,
    ...(words !== undefined && { description: words }),
    ...(value !== undefined && { default: value }),
  };
}
