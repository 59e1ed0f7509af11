import { type Part, partText } from "@zonda/sdk";
import { type HoleValue, invalid, read, valueText } from "@zonda/sdk/operator-kit";
import { type Place, placeHoles } from "./places.ts";

/** Reads the fields of its input into an array, and runs the first. The script sees no input and no locale of ours. */
export const READER = [
  `__zonda_read() { local LC_ALL=C field; while IFS= read -r -d '' field; do __zonda+=("$field"); done; }`,
  "__zonda=()",
  "__zonda_read",
  "exec </dev/null",
  "set -o errexit -o pipefail",
  "shopt -s inherit_errexit 2>/dev/null || :",
  'eval "${__zonda[0]}"',
].join("; ");

const AS_OPTION =
  "so a command would take it for an option. Write -- before it, or join it to its option: --name=${value}. An option of your own is text`--force`. To pass a value unchecked, put it in env.";

/** The input for `READER`: the script, in which each hole has become a reference to a later field, and those fields. */
export function bind(parts: readonly Part[]): string {
  const { source, holes } = placeHoles(parts);
  const values = parts.filter(({ type }) => type !== "text");
  const fields: string[] = [];
  let script = "";
  let done = 0;
  /** By where it starts, what the holes so far have made of the beginning of a word. */
  const begun = new Map<number | undefined, string>();
  for (const [index, { at, place, mayVanish, wordAt, options }] of holes.entries()) {
    const name = `The value in hole ${index + 1}`;
    const part = values[index];
    const isLeftOut = !part || (mayVanish && isBlankJinja(part));
    const ownOptions = part && place === "words" ? optionsIn(part) : undefined;
    const words = isLeftOut ? [] : (ownOptions ?? wordsOf(part, place, name));
    const before = (wordAt !== undefined && begun.get(wordAt)) || "";
    const option = words.map((word) => before + word).find((word) => options.some((each) => each.test(word)));
    if (option && !ownOptions) throw invalid(`${name} starts with "${option[0]}", ${AS_OPTION}`);
    begun.set(wordAt, before + words.join(""));
    script += source.slice(done, at) + reference(place, fields.length + 1, words.length);
    for (const word of words) fields.push(read.exactString(word, name));
    done = at + 1;
  }
  return [read.exactString(script + source.slice(done), "The script"), ...fields, ""].join("\0");
}

/** Airflow pastes it, which leaves no word behind. */
function isBlankJinja(part: Part): boolean {
  return part.type === "value" && part.shown?.trim() === "";
}

/** The words of `{{ "--mode full" if full }}`, which are the author's own. Quotes in them would be for bash to read. */
function optionsIn(part: Part): string[] | undefined {
  const text = part.type === "value" && part.isLiteral ? partText(part).trim() : "";
  return /^-[-\w\s=.,:/@%+]*$/.test(text) ? text.split(/\s+/) : undefined;
}

function wordsOf(part: Part, place: Place, name: string): readonly string[] {
  if (place === "comment") return [];
  if (part.type !== "value") return [partText(part)];
  const words = Array.isArray(part.value) ? flattened(part.value) : part.words;
  if (!words) return [partText(part)];
  if (place === "words") return words;
  if (place !== "word") return [part.shown ?? words.join(" ")];
  throw invalid(
    `${name} is a list, where only one word can stand. Make it an argument by itself, or put it in quotes.`,
  );
}

function flattened(value: HoleValue): string[] {
  return Array.isArray(value) ? value.flatMap(flattened) : [valueText(value)];
}

function reference(place: Place, first: number, count: number): string {
  if (place === "comment") return "";
  if (count !== 1) return `"\${__zonda[@]:${first}:${count}}"`;
  // An exported function runs where the array is not, and must fail there instead of finding an empty string.
  const expansion = `\${__zonda[${first}]?}`;
  if (place === "doubleQuotes") return expansion;
  return place === "singleQuotes" ? `'"${expansion}"'` : `"${expansion}"`;
}
