import { LIMITS } from "@zonda/core/limits";
import { encode, fieldAt, findFault, isPlainObject } from "@zonda/core/values";
import { targetOf } from "../authoring/build/refs.ts";
import type { SavedArgument } from "../authoring/operators/operation.ts";
import { isText } from "../authoring/text/pieces.ts";
import { mapLeaves } from "../templates/leaves.ts";
import { KeptParts } from "./arguments.ts";

// A clear deletes the outputs that a job was started from, before the job's cancel hook runs. So what the arguments took
// from other tasks is saved with the job. The rest is worked out again, which keeps a Variable current.

/** The smallest first, as far as they fit the limit. */
export function saveArguments(lazy: object, resolved: object): SavedArgument[] {
  const sized = [...pathsToSave(lazy, [], new Set())].flatMap((path) => {
    const value = fieldAt(resolved, path);
    const saved = value instanceof KeptParts ? { path, parts: value.parts } : { path, value };
    return findFault(saved) === undefined ? { saved, bytes: Buffer.byteLength(encode(saved, "An argument")) } : [];
  });
  let room: number = LIMITS.savedArgumentBytes;
  return sized.sort((a, b) => a.bytes - b.bytes).flatMap(({ saved, bytes }) => ((room -= bytes) >= 0 ? saved : []));
}

/** A copy with each saved value in the place of its Ref or Text. */
export function withSavedArguments<T extends object>(lazy: T, saved: readonly SavedArgument[]): T {
  const copy = mapLeaves(lazy, (leaf) => leaf) as T;
  for (const each of saved) {
    const holder = fieldAt(copy, each.path.slice(0, -1));
    Reflect.set(Object(holder), each.path.at(-1) ?? "", "parts" in each ? new KeptParts(each.parts) : each.value);
  }
  return copy;
}

function* pathsToSave(value: unknown, path: string[], seen: Set<unknown>): Generator<string[]> {
  if (!Array.isArray(value) && !isPlainObject(value)) {
    if (isText(value) || "taskId" in (targetOf(value)?.origin ?? {})) yield path;
  } else if (!seen.has(value)) {
    seen.add(value);
    for (const [key, item] of Object.entries(value)) yield* pathsToSave(item, [...path, key], seen);
  }
}
