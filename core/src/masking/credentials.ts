import { decodeDeclared, type Encoded } from "../values/codec.ts";
import { isPlainObject } from "../values/storable.ts";

// Outputs are data, in which `tokens` and `nextPageToken` are no secrets. So this rule is narrower than `looksSecret`.
const ENDING = "(?:password|passwd|secret|(?:api|access|secret|private)[_-]?key|token)";
const MAY_HOLD = new RegExp(`${ENDING}":`, "i");
const NAME = new RegExp(`${ENDING}$`, "i");
const CREDENTIAL_TOKEN = /(?:access|refresh|auth|api|bearer|session|\bid)[_-]?token$/i;
/** What is called just `token` may be a word or a currency. */
const SHORTEST_BARE_TOKEN = 16;
/** Bounds the cost of a value that is a whole table of them. */
const MOST = 100;

/** The credentials that a task got from elsewhere and hands on, known by their names. Lists are rows, and are not searched. */
export function credentialsIn(data: Encoded): string[] {
  if (!MAY_HOLD.test(data)) return [];
  const found: string[] = [];
  const visit = (value: unknown): void => {
    if (!isPlainObject(value)) return;
    for (const [name, field] of Object.entries(value)) {
      if (typeof field !== "string") visit(field);
      else if (found.length < MOST && isCredential(name, field)) found.push(field);
    }
  };
  visit(decodeDeclared(data));
  return found;
}

function isCredential(name: string, text: string): boolean {
  if (name.toLowerCase() === "token") return text.length >= SHORTEST_BARE_TOKEN;
  return /token$/i.test(name) ? CREDENTIAL_TOKEN.test(name) : NAME.test(name);
}
