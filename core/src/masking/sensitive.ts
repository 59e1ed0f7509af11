import { types } from "node:util";
import type { Connection } from "../connection.ts";
import { parseExactJson } from "../secrets/exact-json.ts";
import { findFault, isPlainObject } from "../storable.ts";

/** All but the last three are Airflow's sensitive names. */
const SECRET_NAME =
  /accesskey|apikey|authorization|connectionstring|keyfiledict|passphrase|passwd|password|privatekey|proxies|proxy|secret|serviceaccount|token|cookie|credential|webhook/;
const NO_SECRETS = new Set(["", "true", "false", "null"]);
/** A smaller number under such a name is a setting, like `max_tokens`. */
const SMALLEST_SECRET_NUMBER = 100_000;

/** Whatever its case and separators: `api_key`, `X-Api-Key` and `apiKey` all are. */
export function looksSecret(name: unknown): boolean {
  return typeof name === "string" && SECRET_NAME.test(name.toLowerCase().replace(/[^a-z]/g, ""));
}

/** What is under a secret-looking key at any depth, also inside a string that is JSON. */
export function secretsIn(value: unknown): string[] {
  return [...gather(value, false, new Set())];
}

export function secretsOfVariable(key: string, value: string): string[] {
  return secretsIn(new Map([[key, value]]));
}

export function secretsOfConnection({ login = "", password, extra, uri }: Connection): string[] {
  const secrets = secretsIn({ password, extra });
  if (password !== undefined) secrets.push(password, `${login}:${password}`);
  // Without its scheme, which begins too many harmless URLs.
  return secrets.length > 0 ? [...secrets, uri.slice(uri.indexOf("://") + "://".length)] : [];
}

/** Whether there is anything to hide in a value that has a secret-looking name. */
export function isWorthHiding(value: unknown): boolean {
  return gather(value, true, new Set()).size > 0;
}

function gather(value: unknown, isSecret: boolean, found: Set<string>): Set<string> {
  if (typeof value === "string") gatherFromText(value, isSecret, found);
  else if (typeof value === "number" || typeof value === "bigint") {
    if (isSecret && value >= SMALLEST_SECRET_NUMBER) found.add(String(value));
  } else if (types.isUint8Array(value)) {
    if (isSecret) found.add(Buffer.from(value).toString());
  } else if (Array.isArray(value) || types.isSet(value)) {
    for (const item of value) gather(item, isSecret, found);
  } else if (isPlainObject(value) || types.isMap(value)) {
    const fields = types.isMap(value) ? value : Object.entries(value);
    for (const [key, field] of fields) gather(field, isSecret || looksSecret(key), found);
  }
  return found;
}

function gatherFromText(text: string, isSecret: boolean, found: Set<string>): void {
  if (isSecret && !NO_SECRETS.has(text.toLowerCase()))
    found.add(text).add(text.replace(/^(Basic|Bearer|Token) +/i, ""));
  const json = /^\s*["[{]/.test(text) ? parseExactJson(text) : undefined;
  if (json === undefined) return;
  // JSON that is too deep to look through may hold anything.
  if (findFault(json)) found.add(text);
  else gather(json, isSecret, found);
}
