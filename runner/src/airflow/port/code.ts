// Prints values as TypeScript. Whatever is not marked as code is written as a literal, so users' text stays text.
import { isPlainObject } from "@zonda/core/values";

const WIDTH = 120;
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}]/gu;
export const INDENT = "  ";

/** Source text of our own, or a call with a value for its argument. */
export class Code {
  readonly text: string;
  readonly argument: unknown;

  constructor(text: string, argument?: unknown) {
    this.text = text;
    this.argument = argument;
  }
}

/** `before` and `after` are code on the same line, which is broken inside the value if it is too long. */
export function statement(indent: string, before: string, value: unknown, after: string): string {
  return indent + before + printed(value, indent, indent.length + before.length + after.length) + after;
}

/** What can't be seen is escaped too. */
export function quoted(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(UNSEEN, (character) => character.split("").map(escaped).join(""));
}

export function comment(text: string): string {
  return `// ${text.replace(UNSEEN, " ")}`;
}

/** A field that is undefined is left out. */
export function fieldsOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, field]) => field !== undefined);
}

function printed(value: unknown, indent: string, used: number): string {
  if (value instanceof Code) {
    if (value.argument === undefined) return value.text;
    return `${value.text}(${printed(value.argument, indent, used + value.text.length + 2)})`;
  }
  if (typeof value === "string") return textLiteral(value);
  const isList = Array.isArray(value);
  if (!isList && !isPlainObject(value)) return JSON.stringify(value);
  const inner = indent + INDENT;
  const parts = isList
    ? value.map((item) => printed(item, inner, inner.length + 1))
    : fieldsOf(value).map(([name, field]) => {
        if (field instanceof Code && field.text === name && field.argument === undefined) return name;
        return `${keyOf(name)}: ${printed(field, inner, inner.length + name.length + 3)}`;
      });
  const [open, close] = isList ? ["[", "]"] : ["{", "}"];
  const line = isList || parts.length === 0 ? open + parts.join(", ") + close : `{ ${parts.join(", ")} }`;
  if (parts.length === 0 || (used + line.length <= WIDTH && !line.includes("\n"))) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}

function keyOf(name: string): string {
  // Written plainly, that one would set the object's prototype.
  if (name === "__proto__") return `[${quoted(name)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted(name);
}

/** Text of several lines keeps them. */
function textLiteral(text: string): string {
  if (!text.includes("\n") || text.replace(/[\n\t]/g, "").search(UNSEEN) >= 0) return quoted(text);
  return `\`${text.replace(/[\\`]|\$(?=\{)/g, "\\$&")}\``;
}
