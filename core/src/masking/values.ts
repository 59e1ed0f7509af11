import { types } from "node:util";
import { isPlainObject } from "../storable.ts";
import { MASK, type Masker } from "./masker.ts";
import { isWorthHiding, looksSecret } from "./sensitive.ts";

/** A copy of a decoded value, masked. With `byName`, so is the whole of whatever has a secret-looking key. */
export function maskValue(value: unknown, masker: Masker, { byName = false } = {}): unknown {
  return rewrite(
    value,
    (text, isNumber) => (isNumber ? (masker.knows(text) ? MASK : text) : masker.mask(text)),
    (key, field) => byName && looksSecret(key) && isWorthHiding(field),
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
