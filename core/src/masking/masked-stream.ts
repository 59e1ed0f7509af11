import { cover, type Masker } from "./masker.ts";

/** Masks text that comes in parts. It holds back only an ending that the next part could make into a secret. */
export class MaskedStream {
  readonly #masker: Masker;
  #held = "";
  #covered = -1;

  constructor(masker: Masker) {
    this.#masker = masker;
  }

  /** Gives what can be shown now. */
  write(part: string): string {
    const text = this.#held + part;
    return this.#release(text, this.#masker.findUnfinished(text)?.start ?? text.length);
  }

  end(): string {
    return this.#release(this.#held, this.#held.length);
  }

  #release(text: string, length: number): string {
    const matches = this.#masker.find(text).filter(({ start }) => start < length);
    const shown = cover(text.slice(0, length), matches, this.#covered);
    this.#held = text.slice(length);
    this.#covered = shown.covered;
    return shown.text;
  }
}
