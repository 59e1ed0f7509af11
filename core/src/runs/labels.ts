import { storableText } from "../errors/failure.ts";
import { invalid, Refusal } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { isPlainObject } from "../values/storable.ts";

/** Names and values by which a run can be found. */
export type Labels = Record<string, string>;

const NAME = /^[A-Za-z][\w./-]*$/;

/** Labels are shown to everyone, so they may hold nothing that `secrets` would hide. No refusal repeats a value. */
export function checkedLabels(given: unknown = {}, secrets?: { mask(text: string): string }): Labels {
  if (!isPlainObject(given)) throw invalid('Labels are an object of strings, such as { customer: "acme" }.');
  const entries = Object.entries(given);
  if (entries.length > LIMITS.labels) {
    throw new Refusal("TOO_LARGE", `${entries.length} labels are over the limit of ${LIMITS.labels}.`);
  }
  const isSecret = (text: string): boolean => secrets !== undefined && secrets.mask(text) !== text;
  const labels: Labels = {};
  for (const [name, value] of entries) {
    if (name.length > LIMITS.labelNameLength || !NAME.test(name)) {
      const rule = `a letter, and then letters, digits and any of _ . / - up to ${LIMITS.labelNameLength} characters`;
      throw invalid(`${JSON.stringify(name.slice(0, 80))} is no name for a label, which is ${rule}.`);
    }
    if (isSecret(name)) throw invalid("A label is shown to everyone, so its name can't hold a secret.");
    const refusal = (why: string): Refusal => invalid(`The label "${name}" ${why}.`);
    if (typeof value !== "string") throw refusal("must be a string");
    if (value.length > LIMITS.idLength) throw refusal(`is over the limit of ${LIMITS.idLength} characters`);
    if (storableText(value) !== value) throw refusal("can't have a NUL or half of a surrogate pair");
    if (isSecret(value)) throw refusal("is shown to everyone, so it can't hold a secret");
    labels[name] = value;
  }
  return labels;
}
