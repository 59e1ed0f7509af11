import { keyText, type PerKeySpec } from "@zonda/core/dags";
import type { DagDefinition } from "./build/definition.ts";
import { defaultsOf } from "./schemas.ts";

export function perKeyOf({ perKey, params }: DagDefinition): PerKeySpec | undefined {
  return perKey && { by: perKey.by, defaultKey: keyText(defaultsOf(params)[perKey.by]) };
}
