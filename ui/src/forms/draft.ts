import { toError } from "../live/use-stream.ts";
import { type Field, isRecord } from "./fields.ts";

/** What has been typed: the text of each field that was touched, or the whole value as JSON. */
export type Draft = { texts: ReadonlyMap<string, string> } | { json: string };

/** Problems are by the name of their field. That of the whole JSON is under `WHOLE_JSON`. */
type DraftResult = { value: Record<string, unknown>; problems?: never } | { value?: never; problems: Problems };
export type Problems = ReadonlyMap<string | typeof WHOLE_JSON, string>;
export const WHOLE_JSON = Symbol("the whole JSON");

export const EMPTY_DRAFT: Draft = { texts: new Map() };

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What a field's control holds for a value. */
export function textOf({ kind }: Field, value: unknown): string {
  if (kind === "switch") return String(value === true);
  if (value === undefined || (value === null && kind !== "json")) return "";
  if (typeof value !== "string" || kind === "json" || kind === "choice") {
    return JSON.stringify(value, null, kind === "json" ? 2 : 0);
  }
  if (kind !== "instant") return value;
  return Number.isNaN(Date.parse(value)) ? "" : new Date(value).toISOString().slice(0, 19);
}

/** A default that was not touched is left out, so that the schema itself supplies it: it may be computed. */
export function readDraft(fields: readonly Field[], draft: Draft): DraftResult {
  const problems = new Map<string | typeof WHOLE_JSON, string>();
  if ("json" in draft) {
    try {
      const value = draft.json.trim() === "" ? {} : parsed(draft.json);
      if (isRecord(value)) return { value };
      problems.set(WHOLE_JSON, 'It must be an object, such as {"name": "value"}.');
    } catch (error) {
      problems.set(WHOLE_JSON, toError(error).message);
    }
    return { problems };
  }
  const entries: [string, unknown][] = [];
  for (const field of fields) {
    const text = draft.texts.get(field.name);
    if (text === undefined && !field.required) continue;
    try {
      const value = valueOf(field, text ?? textOf(field, field.default));
      if (value !== undefined) entries.push([field.name, value]);
    } catch (error) {
      problems.set(field.name, toError(error).message);
    }
  }
  return problems.size > 0 ? { problems } : { value: Object.fromEntries(entries) };
}

/** The same draft in the other mode, or what stands in the way. Nothing that was typed is lost. */
export function switchMode(fields: readonly Field[], draft: Draft): { draft: Draft; problems?: Problems } {
  if ("texts" in draft) {
    const texts = new Map(
      fields.map((field) => [field.name, draft.texts.get(field.name) ?? textOf(field, field.default)]),
    );
    // An empty field that is required is no reason to stay.
    const filled = fields.filter(({ name }) => texts.get(name) !== "" || draft.texts.has(name));
    const { value, problems } = readDraft(
      filled.map((field) => ({ ...field, required: false })),
      { texts },
    );
    return value ? { draft: { json: JSON.stringify(value, null, 2) } } : { draft, problems };
  }
  const { value, problems } = readDraft(fields, draft);
  if (!value) return { draft, problems };
  const texts = new Map<string, string>();
  for (const [name, given] of Object.entries(value)) {
    const field = fields.find((each) => each.name === name);
    if (field && isSame(given, field.default)) continue;
    if (!field || !canHold(field, given)) {
      return {
        draft,
        problems: new Map([[WHOLE_JSON, `The form can't hold this "${name}". Change it, or go on in JSON.`]]),
      };
    }
    texts.set(name, textOf(field, given));
  }
  return { draft: { texts } };
}

function canHold(field: Field, value: unknown): boolean {
  const text = textOf(field, value);
  if (field.kind === "choice" && value !== null && !field.choices.some((each) => isSame(each, value))) return false;
  if (field.kind === "date" && !/^(\d{4}-\d\d-\d\d)?$/.test(text)) return false;
  return isSame(readDraft([field], { texts: new Map([[field.name, text]]) }).value?.[field.name], value);
}

function valueOf(field: Field, text: string): unknown {
  if ((field.kind === "text" ? text : text.trim()) === "") return emptyValue(field);
  switch (field.kind) {
    case "text":
    case "date":
      return text;
    case "instant":
      return new Date(`${text}Z`).toISOString().replace(".000Z", "Z");
    case "number":
      if (!NUMBER.test(text.trim())) throw new Error("It must be a number, such as 1200 or 0.5.");
      return exact(Number(text));
    default:
      return parsed(text);
  }
}

/** Emptying a field that has a default must not quietly bring the default back. */
function emptyValue({ kind, required, nullable, default: fallback }: Field): unknown {
  if (!required && fallback === undefined) return undefined;
  if (nullable) return null;
  if (kind === "text" && fallback !== undefined) return "";
  throw new Error("It needs a value.");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) => (typeof value === "number" ? exact(value) : value));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Error(`It is not JSON, in which text needs double quotes: ${error.message}`, { cause: error });
  }
}

function exact(number: number): number {
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  throw new Error(`A number beyond ${Number.MAX_SAFE_INTEGER} would lose digits.`);
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
