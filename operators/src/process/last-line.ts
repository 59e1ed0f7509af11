/** Follows a stream of any length, and keeps only its last line. */
export class LastLine {
  readonly #limit: number;
  /** With its line ending, if that has come. Undefined while it is longer than the limit. */
  #line: string | undefined = "";
  #hasEnded = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Takes the next piece of the output, which may end in the middle of a line. */
  add(text: string): void {
    if (text === "") return;
    const start = text.slice(0, -1).lastIndexOf("\n") + 1;
    if (start > 0 || this.#hasEnded) this.#line = "";
    this.#hasEnded = text.endsWith("\n");
    if (this.#line === undefined) return;
    this.#line += text.slice(start);
    if (this.#line.length > this.#limit) this.#line = undefined;
  }

  /** Undefined if it is longer than the limit. */
  get text(): string | undefined {
    return this.#line?.replace(/\r?\n$/, "");
  }
}
