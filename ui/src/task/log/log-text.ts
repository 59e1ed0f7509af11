import { AnsiReader, type Style } from "./ansi-reader.ts";

/** Drawing a row takes a scan of its block, and an append takes a copy of the last one. So blocks are short. */
const BLOCK_CHARS = 16 * 1024;
/** A line that is longer goes on in the next block, and a carriage return takes back only that part. */
const LINE_CHARS = 256 * 1024;

/** A stretch of a log, with no escapes or carriage returns. It never changes. */
export interface Block {
  readonly text: string;
  /** Each holds from its place in `text` to the next. */
  readonly styles: readonly { at: number; style: Style }[];
  /** Whether it begins in the middle of a line. */
  readonly continues: boolean;
}

/** What a terminal would show of a log. It keeps nothing for each line, of which there may be millions. */
export class LogText {
  readonly #ansi = new AnsiReader();
  readonly #sealed: Block[] = [];
  #lines = "";
  #openLine = "";
  #styles: Block["styles"][number][] = [];
  #continues = false;
  #hasReturned = false;

  /** Gives the whole log so far. Blocks that were full are the same objects as before. */
  append(more: string): Block[] {
    for (let at = 0; at < more.length; at += BLOCK_CHARS) {
      for (const [text, style] of this.#ansi.read(more.slice(at, at + BLOCK_CHARS))) {
        for (const [index, part] of text.split("\r").entries()) {
          this.#hasReturned ||= index > 0;
          if (part) this.#write(part, style);
        }
      }
      if (this.#lines.length >= BLOCK_CHARS) this.#seal();
      else if (this.#openLine.length >= LINE_CHARS && this.#openLine.slice(-2).isWellFormed()) {
        [this.#lines, this.#openLine] = [this.#lines + this.#openLine, ""];
        this.#seal();
      }
    }
    const text = this.#lines + this.#openLine;
    return [...this.#sealed, { text, styles: [...this.#styles], continues: this.#continues }];
  }

  #write(text: string, style: Style): void {
    // A progress bar draws itself again after a carriage return. Before a line feed, one means nothing.
    if (this.#hasReturned && !text.startsWith("\n")) {
      this.#openLine = "";
      this.#styles.length = this.#styles.findLastIndex(({ at }) => at < this.#lines.length) + 1;
    }
    this.#hasReturned = false;
    if (this.#styles.at(-1)?.style !== style)
      this.#styles.push({ at: this.#lines.length + this.#openLine.length, style });
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) [this.#lines, this.#openLine] = [this.#lines + this.#openLine + text.slice(0, end), ""];
    this.#openLine += text.slice(end);
  }

  #seal(): void {
    const { length } = this.#lines;
    const styles = this.#styles;
    this.#sealed.push({ text: this.#lines, styles, continues: this.#continues });
    const holding = styles.findLastIndex(({ at }) => at <= length);
    this.#styles = styles.slice(holding).map(({ at, style }) => ({ at: Math.max(0, at - length), style }));
    this.#continues = !this.#lines.endsWith("\n");
    this.#lines = "";
  }
}
