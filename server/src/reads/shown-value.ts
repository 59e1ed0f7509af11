import { isDeepStrictEqual } from "node:util";
import { decode, encode } from "@zonda/core/codec";
import type { Encoded } from "@zonda/core/execution";
import { Masker } from "@zonda/core/masking/masker";
import { secretsIn } from "@zonda/core/masking/sensitive";
import { maskValue } from "@zonda/core/masking/values";

/** A value as anyone may see it. */
export interface NamedValue {
  name: string;
  data: Encoded;
  masked: boolean;
}

/** What a task left, less the secrets that it is known to hold. */
export function shownOutput(name: string, data: Encoded, secrets: readonly string[]): NamedValue {
  return secrets.length === 0 || data === "" ? { name, data, masked: false } : shown(name, data, secrets, false);
}

/** Params or an answer. People type secrets into those, so what looks like one is hidden too. */
export function shownInput(name: string, data: Encoded, secrets: readonly string[] = []): NamedValue {
  const all = [...secrets, ...secretsIn(decode(data))];
  return all.length === 0 ? { name, data, masked: false } : shown(name, data, all, true);
}

function shown(name: string, data: Encoded, secrets: readonly string[], byName: boolean): NamedValue {
  const masker = new Masker(secrets);
  const value = decode(data);
  const hidden = maskValue(value, masker, { byName });
  const masked = !isDeepStrictEqual(value, hidden);
  return { name: masker.mask(name), data: masked ? encode(hidden, "The value") : data, masked };
}
