import { keyText } from "@zonda/core/dags";
import { isPlainObject } from "@zonda/core/values";
import type { DagDefinition } from "../authoring/build/definition.ts";
import { DagError } from "../authoring/errors.ts";

/** A run is given its key before any schema sees its params. Under another key than its tasks see, it would escape its limit. */
export function refuseOtherKey({ id, perKey, site }: DagDefinition, key: string | undefined, checked: unknown): void {
  if (!perKey) return;
  const seen = isPlainObject(checked) ? checked[perKey.by] : undefined;
  if (key !== undefined && (seen === undefined || keyText(seen) === key)) return;
  const why =
    key === undefined
      ? `the run has no key, since it was made without one for ${perKey.by}. Trigger a new run.`
      : `the run's key is ${JSON.stringify(key)}, but the schema makes something else of ${perKey.by}. Trigger it with the value that the schema gives back.`;
  throw new DagError(`Wrong params for the DAG "${id}": ${why}`, site);
}
