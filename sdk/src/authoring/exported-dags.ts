import { isDag } from "./build/definition.ts";
import type { Dag } from "./dag.ts";

/** The DAGs that a module exports, alone or in arrays, each once. None of them is built. */
export function exportedDags(moduleExports: object): Dag[] {
  const found = new Set<unknown>(Object.values(moduleExports));
  for (const value of found) {
    if (Array.isArray(value)) for (const item of value) if (typeof item === "object") found.add(item);
  }
  return [...found].filter((value): value is Dag => isDag(value));
}
