import type { StandardJSONSchemaV1, StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { JsonSchema } from "@zonda/core/manifest";
import { describePath } from "@zonda/core/storable";
import type { Blueprint } from "./build/blueprint.ts";
import { DagError } from "./build/mistake.ts";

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
    return converted && { ...converted };
  } catch {
    return undefined;
  }
}

/** What the DAG's schema makes of the params that a run was given. */
export async function checkParams({ id, params, site }: Blueprint, given: unknown): Promise<unknown> {
  if (!params) return given;
  const result = await params["~standard"].validate(given);
  if (!result.issues) return result.value;
  const named = result.issues.slice(0, NAMED_ISSUES).map(describeIssue);
  if (result.issues.length > NAMED_ISSUES) named.push(`and ${result.issues.length - NAMED_ISSUES} more`);
  throw new DagError(`Wrong params for the DAG "${id}": ${named.join("; ")}`, site);
}

function describeIssue({ path = [], message }: Schema.Issue): string {
  const keys = path.map((step) => (typeof step === "object" ? step.key : step));
  const place = describePath(keys.map((key) => (typeof key === "number" ? key : String(key))));
  return place ? `${place}: ${message}` : message;
}
