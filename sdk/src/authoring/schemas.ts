import type { StandardJSONSchemaV1, StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { JsonSchema } from "@zonda/core/values/json-schema";
import { withDeclarations } from "@zonda/core/masking/declare";
import { describePath, findFault, isPlainObject } from "@zonda/core/values/storable";

const NAMED_ISSUES = 20;

/** What the schema accepts, for forms and early refusal. The schema itself has the last word, so none is no error. */
export function jsonSchemaOf(
  schema: Schema & { "~standard": Partial<StandardJSONSchemaV1.Props> },
): JsonSchema | undefined {
  try {
    const converted = schema["~standard"].jsonSchema?.input({
      target: "draft-2020-12",
      // Zod would otherwise give up on the whole schema for one Date or bigint.
      libraryOptions: { unrepresentable: "any" },
    });
    return converted && (JSON.parse(JSON.stringify(converted, withoutSecretDefault)) as JsonSchema);
  } catch {
    return undefined;
  }
}

/** Anyone may read a JSON Schema, and a default may have come from the environment. */
function withoutSecretDefault(_: string, part: unknown): unknown {
  return isPlainObject(part) && part["secret"] === true ? { ...part, default: undefined } : part;
}

/** What a schema returned, ready to be stored with its declarations of what is secret. */
export function declaredBy(schema: Schema | undefined, value: unknown): unknown {
  return schema && !findFault(value) ? withDeclarations(value, jsonSchemaOf(schema)) : value;
}

export function describeIssues(issues: readonly Schema.Issue[]): string {
  const named = issues.slice(0, NAMED_ISSUES).map(describeIssue);
  if (issues.length > NAMED_ISSUES) named.push(`and ${issues.length - NAMED_ISSUES} more`);
  return named.join("; ");
}

function describeIssue({ path = [], message }: Schema.Issue): string {
  const keys = path.map((step) => (typeof step === "object" ? step.key : step));
  const place = describePath(keys.map((key) => (typeof key === "number" ? key : String(key))));
  return place ? `${place}: ${message}` : message;
}
