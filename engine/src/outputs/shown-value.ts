import { isDeepStrictEqual } from "node:util";
import { declaredIn, Masker, maskValue, secretsIn } from "@zonda/core/masking";
import { decode, decodeDeclared, encode, type Encoded, hasAnnotations, hasDeclarations } from "@zonda/core/values";

/** A value as anyone may see it. */
export interface NamedValue {
  name: string;
  data: Encoded;
  masked: boolean;
}

/** What a task left, less the secrets that it is known to hold. */
export function shownOutput(name: string, data: Encoded, secrets: readonly string[]): NamedValue {
  return shown(name, data, secrets, false);
}

/** Params or an answer. People type secrets into those, so what looks like one is hidden too. */
export function shownInput(name: string, data: Encoded, secrets: readonly string[] = []): NamedValue {
  return shown(name, data, [...secrets, ...secretsIn(decodeDeclared(data))], true);
}

function shown(name: string, data: Encoded, secrets: readonly string[], byName: boolean): NamedValue {
  if (data === "" || (secrets.length === 0 && !hasDeclarations(data) && !hasAnnotations(data)))
    return { name, data, masked: false };
  const masker = new Masker(secrets);
  const value = decodeDeclared(data);
  masker.addPlain(declaredIn(value, "plain"));
  const hidden = maskValue(value, masker, { byName });
  return {
    name: masker.mask(name),
    data: encode(hidden, "The value"),
    masked: !isDeepStrictEqual(decode(data), hidden),
  };
}
