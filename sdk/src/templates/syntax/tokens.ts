import { shortText } from "@zonda/core/errors";
import { LineError } from "../errors.ts";
import type { Tag } from "./tags.ts";

type Kind = "number" | "name" | "string" | "operator";

const PATTERNS: [Kind, RegExp][] = [
  // In `a.0.1` each number is an index.
  ["number", /0[xob][\da-f_]+|(?<=\.)\d+|\d[\d_]*(\.\d[\d_]*)?(e[-+]?\d+)?/iy],
  ["name", /[\p{ID_Start}_]\p{ID_Continue}*/uy],
  ["string", /'[^'\\]*(\\.[^'\\]*)*'|"[^"\\]*(\\.[^"\\]*)*"/sy],
  ["operator", /\*\*|\/\/|[=!<>]=|[-+*/%~<>=()[\]{},.:|]/y],
];

/** The tokens of one tag, read from the first to the last. */
export class Tokens {
  readonly tag: Tag;
  readonly #all: { kind: Kind; text: string }[] = [];
  #at = 0;

  constructor(tag: Tag) {
    this.tag = tag;
    for (let at = 0; at < tag.text.length; ) {
      const token = /\s/.test(tag.text.charAt(at)) ? undefined : this.#tokenAt(at);
      if (token) this.#all.push(token);
      at += token?.text.length ?? 1;
    }
  }

  get isDone(): boolean {
    return this.#at >= this.#all.length;
  }

  /** The next token as it is written, so a string has its quotes. */
  peek(ahead = 0): string {
    return this.#all[this.#at + ahead]?.text ?? "";
  }

  is(kind: Kind): boolean {
    return this.#all[this.#at]?.kind === kind;
  }

  /** Takes the next token if it is one of these. */
  accept(...texts: string[]): string | undefined {
    return texts.includes(this.peek()) ? this.#all[this.#at++]?.text : undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected();
  }

  take(kind: Kind): string {
    if (!this.is(kind)) throw this.unexpected();
    return this.#all[this.#at++]?.text ?? "";
  }

  end(): void {
    if (!this.isDone) throw this.unexpected();
  }

  unexpected(hint = ""): LineError {
    const found = this.peek() || (this.tag.kind === "{{" ? "}}" : "%}");
    return new LineError(this.tag.line, `did not expect "${found}" in ${this.#spelled}.${hint}`);
  }

  get #spelled(): string {
    const { kind, text } = this.tag;
    return shortText(kind === "{{" ? `{{ ${text} }}` : `{% ${text} %}`, 80);
  }

  #tokenAt(at: number): { kind: Kind; text: string } {
    const { text, line } = this.tag;
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (found) return { kind, text: found[0] };
    }
    throw new LineError(line, `${this.#spelled} can't be read. Unexpected character: ${text.charAt(at)}`);
  }
}
