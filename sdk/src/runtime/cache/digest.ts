import { createHash } from "node:crypto";
import { types } from "node:util";
import { encode, findFault, isPlainObject } from "@zonda/core/values";
import { KeptParts } from "../arguments.ts";

/** Equal for equal values, whatever the order of their objects' keys. */
export function digestOf(root: unknown): string {
  // Each object is hashed once, so one that is shared costs no more, and one that holds itself ends.
  const known = new Map<object, string>();
  const textOf = (value: unknown): string => {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || value === null)
      return `${typeof value} ${Object.is(value, -0) ? "-0" : String(value)}`;
    const seen = known.get(value);
    if (seen !== undefined) return seen;
    known.set(value, `cycle ${known.size}`);
    const [kind, parts] = partsOf(value);
    const hash = createHash("sha256").update(kind);
    for (const part of parts) hash.update(`\n${textOf(part)}`);
    const digest = hash.digest("hex");
    known.set(value, digest);
    return digest;
  };
  return textOf([root]);
}

function partsOf(value: object): [kind: string, parts: Iterable<unknown>] {
  if (Array.isArray(value)) return ["list", value];
  if (isPlainObject(value))
    return [
      "object",
      Object.entries(value)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .flat(),
    ];
  if (types.isMap(value)) return ["map", value];
  if (types.isSet(value)) return ["set", value];
  if (value instanceof KeptParts) return ["text", value.parts];
  // What can't be stored did not come from the run, and so is part of the code.
  return ["leaf", findFault(value) === undefined ? [encode(value, "A value")] : []];
}
