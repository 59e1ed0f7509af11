import { stripVTControlCharacters, styleText } from "node:util";
import sliceAnsi from "slice-ansi";
import stringWidth from "string-width";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** A Screen takes the colours out again if it cannot show them. */
export function paint(style: Style, text: string): string {
  return text && styleText(style, text, { validateStream: false });
}

/** Users' text, with nothing in it that a terminal would obey but line ends and tabs. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\uFFFD");
}

/** The same on one line, for a table or a heading. */
export function inline(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function indent(text: string, margin = "  "): string {
  return text.replace(/^(?=.)/gm, margin);
}

export function truncate(text: string, width: number): string {
  return stringWidth(text) <= width ? text : `${sliceAnsi(text, 0, Math.max(0, width - 1))}…`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

export function count(number: number, noun?: string): string {
  const digits = number.toLocaleString("en-US");
  return noun === undefined ? digits : `${digits} ${noun}${number === 1 ? "" : "s"}`;
}
