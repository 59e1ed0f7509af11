import { types } from "node:util";
import { Declared } from "../values/declared.ts";
import { isPlainObject } from "../values/storable.ts";
import { MASK, type Masker } from "./masker.ts";
import { looksSecret, secretsIn } from "./sensitive.ts";

/**
 * A copy of a decoded value, masked. So is the whole of each part that is declared secret and, with `byName`, of whatever
 * has a secret-looking key and is not declared plain.
 */
export function maskValue(value: unknown, masker: Masker, { byName = false } = {}): unknown {
  return rewrite(
    value,
    (text, isNumber) => (isNumber ? (masker.knows(text) ? MASK : text) : masker.mask(text)),
    (key, field) =>
      byName &&
      looksSecret(key) &&
      !(field instanceof Declared) &&
      secretsIn({ secret: field }).some((text) => !masker.isPlain(text)),
  );
}

/** Those of the masker's secrets that a decoded value holds. */
export function secretsHeldBy(value: unknown, masker: Masker): string[] {
  const held = new Set<string>();
  const note = (text: string, isNumber: boolean): string => {
    if (!isNumber) for (const { secret } of masker.find(text)) held.add(secret);
    else if (masker.knows(text)) held.add(text);
    return text;
  };
  rewrite(value, note, () => false);
  return [...held];
}

function rewrite(
  root: unknown,
  change: (text: string, isNumber: boolean) => string,
  hides: (key: unknown, field: unknown) => boolean,
): unknown {
  const entry = ([key, field]: [unknown, unknown]): [unknown, unknown] => [
    visit(key),
    hides(key, field) ? MASK : visit(field),
  ];
  const visit = (value: unknown): unknown => {
    if (value instanceof Declared) return value.isSecret ? MASK : visit(value.value);
    if (typeof value === "string") return change(value, false);
    if (typeof value === "number" || typeof value === "bigint") {
      return change(String(value), true) === MASK ? MASK : value;
    }
    if (types.isUint8Array(value)) {
      const text = Buffer.from(value).toString();
      const changed = change(text, false);
      return changed === text ? value : Buffer.from(changed);
    }
    if (Array.isArray(value)) return value.map(visit);
    if (types.isSet(value)) return new Set(Array.from(value, visit));
    if (types.isMap(value)) return new Map(Array.from(value, entry));
    return isPlainObject(value) ? Object.fromEntries(Object.entries(value).map(entry)) : value;
  };
  return visit(root);
}
