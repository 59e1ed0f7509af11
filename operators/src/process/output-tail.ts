import { stripVTControlCharacters } from "node:util";

const COUNT = 5;
const LINE_CHARS = 500;

/** Follows a stream of any length, and keeps the last few lines that say something, to explain a failure. */
export class OutputTail {
  readonly #ended: string[] = [];
  /** The line that has not ended yet. */
  #open = "";
  /** After a carriage return, more text replaces the line, as a progress bar's does. */
  #hasReturned = false;

  /** Takes the next piece of the output, which may end in the middle of a line. */
  add(text: string): void {
    for (const piece of text.split(/([\r\n])/)) {
      if (piece === "\r") this.#hasReturned = true;
      else if (piece === "\n") {
        this.#end();
        [this.#open, this.#hasReturned] = ["", false];
      } else if (piece !== "") {
        this.#open = ((this.#hasReturned ? "" : this.#open) + piece).slice(0, LINE_CHARS + 1);
        this.#hasReturned = false;
      }
    }
  }

  get lines(): string[] {
    const open = this.#hasReturned ? "" : shown(this.#open);
    return (open === "" ? this.#ended : [...this.#ended, open]).slice(-COUNT);
  }

  #end(): void {
    const line = shown(this.#open);
    if (line !== "" && this.#ended.push(line) > COUNT) this.#ended.shift();
  }
}

/** Masking finds a secret that is cut short by the three dots after it. */
function shown(line: string): string {
  return stripVTControlCharacters(line.length > LINE_CHARS ? `${line.slice(0, LINE_CHARS)}...` : line).trimEnd();
}
