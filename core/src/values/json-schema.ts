import type { ErrorObject, ValidateFunction } from "ajv";

export type JsonSchema = Record<string, unknown>;

const MAX_PROBLEMS = 10;
const validators = new WeakMap<JsonSchema, ValidateFunction>();

/** What is wrong with a value, in words. Only what the schema that this one was made from would surely refuse too. */
export async function schemaProblems(schema: JsonSchema, value: unknown): Promise<string[]> {
  const validate = validators.get(schema) ?? (await compile(schema));
  validators.set(schema, validate);
  validate(value);
  const problems = (validate.errors ?? []).map((error) => describe(error, schema));
  return [...new Set(problems)].slice(0, MAX_PROBLEMS);
}

async function compile({ $schema: _, ...schema }: JsonSchema): Promise<ValidateFunction> {
  const { Ajv2020 } = await import("ajv/dist/2020.js");
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    validateFormats: false,
    validateSchema: false,
    meta: false,
  });
  // A pattern has lost its flags on the way to JSON, and floating point makes 0.3 no multiple of 0.1.
  ajv.removeKeyword("pattern").removeKeyword("multipleOf");
  // Most schemas drop a misspelt name without a word, and the run would go ahead on the default.
  return ajv.compile("properties" in schema ? { additionalProperties: false, ...schema } : schema);
}

function describe({ keyword, instancePath, params, message }: ErrorObject, schema: JsonSchema): string {
  const path = (...more: unknown[]): string => [...instancePath.split("/").slice(1), ...more].join(".");
  switch (keyword) {
    case "required":
      return `${path(params.missingProperty)} is required`;
    case "enum":
      return `${path()} must be one of ${JSON.stringify(params.allowedValues).slice(1, -1)}`;
    case "additionalProperties": {
      const names = instancePath === "" ? Object.keys(schema.properties ?? {}) : [];
      return `${path(params.additionalProperty)} is not known${names.length > 0 ? ` (there are: ${names.join(", ")})` : ""}`;
    }
    default:
      return `${path() || "the value"} ${message}`;
  }
}
