import { inline } from "../terminal/text.ts";

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Schema[];
  default?: unknown;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A row for each param of a JSON Schema: its name, type, default and description. */
export function describeParams(schema: unknown): string[][] {
  const { properties = {}, required = [] }: Schema = schema ?? {};
  return Object.entries(properties).map(([name, param]) => {
    const fallback =
      param.default === undefined ? (required.includes(name) ? "required" : "") : JSON.stringify(param.default);
    return [name, typeOf(param), fallback, param.description ?? ""].map(inline);
  });
}

function typeOf({ enum: values, anyOf, type = "any" }: Schema): string {
  return (values?.map((value) => JSON.stringify(value)) ?? anyOf?.map(typeOf) ?? [type].flat()).join(" | ");
}
