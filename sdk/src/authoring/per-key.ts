import { keyText, type PerKeySpec, runKeyOf } from "@zonda/core/dags";
import { invalid, suggestion } from "@zonda/core/errors";
import { secretsIn, withDeclarations } from "@zonda/core/masking";
import { encode, isPlainObject } from "@zonda/core/values";
import type { DagDefinition } from "./build/definition.ts";
import { atCallSite } from "./errors.ts";
import { defaultsOf, jsonSchemaOf } from "./schemas.ts";

export function perKeyOf({ id, site, perKey, params, schedule }: DagDefinition): PerKeySpec | undefined {
  if (!perKey) return undefined;
  const { by, maxActiveRuns = 1, whenFull = "queue", debounce } = perKey;
  return atCallSite(site, `DAG "${id}"`, () => {
    const refusal = (why: string): Error => invalid(`perKey.by is ${JSON.stringify(by)}, ${why}`);
    if (!params) throw refusal("but the DAG has no `params` schema.");
    const schema = jsonSchemaOf(params);
    const names = isPlainObject(schema?.["properties"]) ? Object.keys(schema["properties"]) : [by];
    if (!names.includes(by)) throw refusal(`but there is no such param.${suggestion(by, names)}`);
    if (secretsIn(withDeclarations({ [by]: "any key" }, schema)).length > 0) {
      throw refusal("which is secret, and keys are shown to everyone. If it is no secret, declare it `secret: false`.");
    }
    const spec = { by, maxActiveRuns, whenFull, debounceMs: debounce };
    const fallback = defaultsOf(params)[by];
    if (keyText(fallback) !== undefined) {
      const defaultKey = runKeyOf(
        { dagId: id, perKey: spec },
        encode(withDeclarations({ [by]: fallback }, schema), by),
      );
      return { ...spec, defaultKey: defaultKey ?? undefined };
    }
    if (schedule !== undefined) throw refusal("which needs a default, since a schedule gives its runs no params.");
    return spec;
  });
}
