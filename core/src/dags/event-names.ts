import { storableText } from "../errors/failure.ts";
import { Refusal } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { keyText } from "./run-key.ts";
import type { EventAddress } from "./wait.ts";

export function eventName(name: unknown): string {
  if (typeof name === "string" && /^\w[\w.:/-]*$/.test(name) && name.length <= LIMITS.idLength) return name;
  const form = `1 to ${LIMITS.idLength} letters, digits and any of _ . : / -, and does not begin with . : / or -`;
  throw new Refusal("INVALID", `An event's name is ${form}.`);
}

/** The number 42 and the text "42" are one key. */
export function eventKey(key: unknown): string {
  const text = keyText(key);
  if (text && text.length <= LIMITS.eventKeyLength && storableText(text) === text) return text;
  throw new Refusal("INVALID", `An event's key is a number, or text of 1 to ${LIMITS.eventKeyLength} characters.`);
}

/** Such as: "paid" with the key "42" */
export function describeEvent({ name, key }: EventAddress): string {
  return key === "" ? `"${name}"` : `"${name}" with the key ${JSON.stringify(key)}`;
}
