const FLUSH_AFTER_MS = 50;
const CHUNK_CHARS = 128 * 1024;

/** Gathers what one execution prints into chunks, and writes them in order. The runner pool bounds how much comes. */
export class LogBuffer {
  readonly #write: (text: string, sequence: number) => Promise<void>;
  readonly #isLive: boolean;
  readonly #chunks: string[] = [];
  #sequence = 0;
  #timer: NodeJS.Timeout | undefined;
  #writing = Promise.resolve();

  /** One that is not live writes nothing until it is flushed. `write` must not reject. */
  constructor(write: (text: string, sequence: number) => Promise<void>, { live }: { live: boolean }) {
    this.#write = write;
    this.#isLive = live;
  }

  get unwritten(): string {
    return this.#chunks.join("");
  }

  add(text: string): void {
    const last = this.#chunks.at(-1);
    if (last !== undefined && last.length < CHUNK_CHARS) this.#chunks[this.#chunks.length - 1] = last + text;
    else if (text !== "") this.#chunks.push(text);
    if (this.#isLive) this.#timer ??= setTimeout(() => void this.flush(), FLUSH_AFTER_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(async () => {
      for (let text = this.#chunks.shift(); text !== undefined; text = this.#chunks.shift()) {
        await this.#write(text, this.#sequence++);
      }
    });
    return this.#writing;
  }
}
