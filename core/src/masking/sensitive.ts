import { types } from "node:util";
import type { Connection } from "../connection.ts";
import { parseExactJson } from "../secrets/exact-json.ts";
import { findFault, isPlainObject } from "../storable.ts";
import { partsOfSecretUrl, secretsInUrls } from "./urls.ts";

/** All but the last four are Airflow's sensitive names. */
const SECRET_NAME =
  /accesskey|apikey|authorization|connectionstring|keyfiledict|passphrase|passwd|password|privatekey|proxies|proxy|secret|serviceaccount|token|cookie|credential|webhook|pwd/;
const NO_SECRETS = new Set(["", "true", "false", "null"]);
/** A smaller number under such a name is a setting, like `max_tokens`. */
const SMALLEST_SECRET_NUMBER = 100_000;

/** Whatever its case and separators: `api_key`, `X-Api-Key` and `apiKey` all are. */
export function looksSecret(name: unknown): boolean {
  return typeof name === "string" && SECRET_NAME.test(name.toLowerCase().replace(/[^a-z]/g, ""));
}

export type NameTest = (name: unknown) => boolean;

/** Elsewhere a `key` is as often a file's or a row's. In a connection's extra, it and `X-Key` are credentials. */
export function looksSecretInExtra(name: unknown): boolean {
  if (typeof name !== "string") return false;
  return (
    looksSecret(name) || /(^|[^a-z])(key|auth|pass)$/.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase())
  );
}

/** What is under a secret-looking key at any depth, also inside a string that is JSON, and what is secret in URLs. */
export function secretsIn(value: unknown, isSecretName: NameTest = looksSecret): string[] {
  return [...gather(value, false, { found: new Set(), isSecretName })];
}

export function secretsOfVariable(key: string, value: string): string[] {
  return secretsIn(new Map([[key, value]]));
}

/** By a narrower rule than `looksSecret`, which would take `PWD`, `NO_PROXY` and `TOKEN_FILE` for secrets. */
export function secretsOfEnvironment(env: Readonly<Record<string, string | undefined>>): string[] {
  const isSecret = /(PASSWORD|PASSWD|SECRET|TOKEN|(API|ACCESS|SECRET|PRIVATE)_?KEY|WEBHOOK(_URL)?)$/i;
  return Object.entries(env).flatMap(([name, value]) => secretsIn(isSecret.test(name) ? { secret: value } : value));
}

export function secretsOfConnection({ login = "", password, host, extra, uri }: Connection): string[] {
  const secrets = secretsIn({ password, host, extra }, looksSecretInExtra);
  if (password !== undefined) secrets.push(password, `${login}:${password}`);
  // Without its scheme, which begins too many harmless URLs.
  return secrets.length > 0 ? [...secrets, uri.slice(uri.indexOf("://") + "://".length)] : [];
}

/** Whether there is anything to hide in a value that has a secret-looking name. */
export function isWorthHiding(value: unknown): boolean {
  return gather(value, true, { found: new Set(), isSecretName: looksSecret }).size > 0;
}

interface Search {
  found: Set<string>;
  isSecretName: NameTest;
}

function gather(value: unknown, isSecret: boolean, search: Search): Set<string> {
  const { found, isSecretName } = search;
  if (typeof value === "string") gatherFromText(value, isSecret, search);
  else if (typeof value === "number" || typeof value === "bigint") {
    if (isSecret && value >= SMALLEST_SECRET_NUMBER) found.add(String(value));
  } else if (types.isUint8Array(value)) {
    if (isSecret) found.add(Buffer.from(value).toString());
  } else if (Array.isArray(value) || types.isSet(value)) {
    for (const item of value) gather(item, isSecret, search);
  } else if (isPlainObject(value) || types.isMap(value)) {
    const fields = types.isMap(value) ? value : Object.entries(value);
    for (const [key, field] of fields) gather(field, isSecret || isSecretName(key), search);
  }
  return found;
}

function gatherFromText(text: string, isSecret: boolean, search: Search): void {
  const { found } = search;
  if (isSecret && !NO_SECRETS.has(text.toLowerCase()))
    found.add(text).add(text.replace(/^(Basic|Bearer|Token) +/i, ""));
  const json = /^\s*["[{]/.test(text) ? parseExactJson(text) : undefined;
  if (json === undefined) {
    for (const secret of secretsInUrls(text, looksSecret)) if (!/^\*+$/.test(secret)) found.add(secret);
    if (isSecret) for (const part of partsOfSecretUrl(text)) found.add(part);
  } else if (findFault(json)) {
    // JSON that is too deep to look through may hold anything.
    found.add(text);
  } else gather(json, isSecret, search);
}
