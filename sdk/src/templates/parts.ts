import { types } from "node:util";
import { toJson } from "@zonda/core/values";

/** A value as it fills a hole. */
export type HoleValue = string | number | bigint | boolean | Date | null | undefined | readonly HoleValue[] | object;

/** A template's date in another zone than UTC, where it may be another day. */
export interface ZonedDate extends Date {
  /** As in "2026-03-04 00:00:00+09:00". */
  readonly local: string;
}

/** Whether this is a template's date in another zone than UTC. Its `local` is its text in that zone. */
export function isZoned(value: unknown): value is ZonedDate {
  return types.isDate(value) && "local" in value;
}

/** A Text with its holes filled and nested Texts spliced in. Only a "text" part is the author's own. */
export type Part =
  | {
      /** The author's own text. */
      type: "text";
      /** As it was written. */
      text: string;
    }
  | {
      /** A hole for a value. */
      type: "value";
      /** What fills the hole. */
      value: HoleValue;
      /** How Jinja spells the value, as in "True". */
      shown?: string;
      /** It is a string that the template spells out, as in `{{ "--full" if full }}`. */
      isLiteral?: boolean;
      /** For a list that was joined with white space, as in `{{ files | join(" ") }}`: the words that this made. */
      words?: readonly string[];
    }
  | {
      /** A hole for a table or column name. */
      type: "ident";
      /** The name, whose parts dots separate. */
      name: string;
    };

/** A Text as it is known at load: where its holes stand, and not what they will hold. */
export type Outline = (
  | {
      /** The author's own text. */
      type: "text";
      /** As it was written. */
      text: string;
    }
  | {
      /** A hole for a value. */
      type: "value";
      /** Only a Jinja hole has it. At load it is empty. */
      shown?: string;
    }
  | {
      /** A hole for a table or column name. */
      type: "ident";
    }
)[];

/** What an operator receives for an argument that it names in `keepText`. A plain string arrives as one "text" part. */
export interface KeptText {
  /** Its text and its filled holes, in order. */
  readonly parts: readonly Part[];
}

/** Only a symbol is none, and a hole refuses that when it is made. */
export function holeValue(value: unknown): HoleValue {
  return value === undefined ? undefined : (value ?? null);
}

/** One part as it reads when it is pasted into a string. Nothing is escaped. */
export function partText(part: Part): string {
  if (part.type === "value") return part.shown ?? valueText(part.value);
  return part.type === "text" ? part.text : part.name;
}

export function pasted(parts: readonly Part[]): string {
  return parts.map(partText).join("");
}

/** A missing value is spelled out, since "/users/" would be a worse mistake than "/users/undefined". */
export function valueText(value: HoleValue): string {
  if (Array.isArray(value)) return value.map(valueText).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  if (isZoned(value)) return value.local;
  return types.isDate(value) ? value.toISOString() : JSON.stringify(toJson(value));
}

/** Joins neighbouring text, so that an operator never meets a quote or a comment that is cut in two. */
export function merged<T extends Outline[number]>(parts: readonly T[]): T[] {
  const joined: T[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (part.type === "text" && last?.type === "text") joined.splice(-1, 1, { ...last, text: last.text + part.text });
    else if (part.type !== "text" || part.text !== "") joined.push(part);
  }
  return joined;
}
