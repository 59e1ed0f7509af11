import { type Masker, maskValue } from "@zonda/core/masking";
import { decode, encode, type Encoded, isPlainObject } from "@zonda/core/values";
import { parseJson } from "../input/json-options.ts";
import { UsageError } from "../input/usage-error.ts";
import { inline, paint } from "../terminal/text.ts";
import { preview } from "./task-table.ts";

/** Reads the `--state` of `zonda run`. */
export function startingState(json = "{}"): Map<string, Encoded> {
  const given = parseJson("--state", json);
  if (!isPlainObject(given)) throw new UsageError(`--state must be an object, such as '{"cursor": 40}'.`);
  return new Map(Object.entries(given).map(([name, value]) => [name, encode(value, `The state "${name}"`)]));
}

export function lastStateLines(state: ReadonlyMap<string, Encoded>, known: Masker): string[] {
  return Array.from(state, ([name, data]) =>
    paint("dim", `The state "${inline(known.mask(name))}" is now ${preview(maskValue(decode(data), known))}`),
  );
}
