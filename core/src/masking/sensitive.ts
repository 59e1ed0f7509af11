import { types } from "node:util";
import { Declared } from "../values/declared.ts";
import { parseExactJson } from "../values/exact-json.ts";
import { findFault, isPlainObject } from "../values/storable.ts";
import { partsOfSecretUrl, secretsInUrls } from "./urls.ts";

/** Airflow's sensitive names and a few more, each at the end of a word: `PGPASSWORD` is one, and `tokenizer` is not. */
const SECRET_WORD =
  /(?:(?:pass ?(?:word|wd|phrase)|pwd|secret|credential|cookie|web ?hook(?: ?url)?|authorization|(?:api|access|private|secret) ?key|(?:api|access|auth|refresh) ?token|connection ?string|key ?file ?dict|service ?account)s?|token|proxy|proxies)\b/;
const NO_SECRETS = new Set(["", "true", "false", "null"]);
/** A smaller number under such a name is a setting, like `max_tokens`. */
const SMALLEST_SECRET_NUMBER = 100_000;

/** By whole words, whatever their case and separators: `api_key`, `X-Api-Key` and `apiKey` all do. */
export function looksSecret(name: unknown): boolean {
  return typeof name === "string" && SECRET_WORD.test(wordsOf(name));
}

export type NameTest = (name: unknown) => boolean;

/**
 * The wider test, for what holds settings and not data: a connection's extra, or a Variable's own name. Elsewhere a `key`
 * is as often a file's or a row's. Here `stripe_key`, `X-Key` and `db_pass` are credentials.
 */
export function looksSecretAsSetting(name: unknown): boolean {
  return typeof name === "string" && (looksSecret(name) || /\b(?:key|auth|pass|kube ?config)$/.test(wordsOf(name)));
}

function wordsOf(name: string): string {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).join(" ").toLowerCase();
}

/**
 * What is declared secret, what is under a secret-looking key at any depth, also inside a string that is JSON, and what
 * is secret in URLs. Nothing is guessed of a part that is declared plain.
 */
export function secretsIn(value: unknown, isSecretName: NameTest = looksSecret): string[] {
  return [...gather(value, false, { found: new Set(), isSecretName })];
}

/** Every text and number in the parts of a value that are declared secret, or in those that are declared plain. */
export function declaredIn(value: unknown, as: "secret" | "plain"): string[] {
  if (!(value instanceof Declared)) return partsOf(value).flatMap((part) => declaredIn(part, as));
  if (value.isSecret !== (as === "secret")) return value.isSecret ? [] : declaredIn(value.value, as);
  return [...gather(value.value, true, { found: new Set(), isSecretName: looksSecret, smallestNumber: -Infinity })];
}

function partsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : isPlainObject(value) ? Object.values(value) : [];
}

/** By a narrower rule than `looksSecret`, which would take `PWD`, `NO_PROXY` and `TOKEN_FILE` for secrets. */
export function secretsOfEnvironment(env: Readonly<Record<string, string | undefined>>): string[] {
  const isSecret = /(PASSWORD|PASSWD|SECRET|TOKEN|(API|ACCESS|SECRET|PRIVATE)_?KEY|WEBHOOK(_URL)?)$/i;
  return Object.entries(env).flatMap(([name, value]) => secretsIn(isSecret.test(name) ? { secret: value } : value));
}

/** Whether there is anything to hide in a value that has a secret-looking name. */
export function isWorthHiding(value: unknown): boolean {
  return secretsIn({ secret: value }).length > 0;
}

interface Search {
  found: Set<string>;
  isSecretName: NameTest;
  smallestNumber?: number;
}

function gather(value: unknown, isSecret: boolean, search: Search): Set<string> {
  const { found, isSecretName, smallestNumber = SMALLEST_SECRET_NUMBER } = search;
  if (value instanceof Declared) for (const secret of declaredIn(value, "secret")) found.add(secret);
  else if (typeof value === "string") gatherFromText(value, isSecret, search);
  else if (typeof value === "number" || typeof value === "bigint") {
    if (isSecret && value >= smallestNumber) found.add(String(value));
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
    for (const secret of secretsInUrls(text, search.isSecretName)) if (!/^\*+$/.test(secret)) found.add(secret);
    if (isSecret) for (const part of partsOfSecretUrl(text)) found.add(part);
  } else if (findFault(json)) {
    // JSON that is too deep to look through may hold anything.
    found.add(text);
  } else gather(json, isSecret, search);
}
