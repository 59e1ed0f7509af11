import { StringDecoder } from "node:string_decoder";

/** Splits all that a runner prints into the text of each call. */
export class OutputReader {
  readonly #mark: Buffer;
  readonly #onText: (text: string) => void;
  readonly #onMark: () => void;
  readonly #decoder = new StringDecoder();
  /** What may be the start of a mark. */
  #held: Buffer = Buffer.alloc(0);

  constructor(mark: Buffer, onText: (text: string) => void, onMark: () => void) {
    this.#mark = mark;
    this.#onText = onText;
    this.#onMark = onMark;
  }

  read(chunk: Buffer): void {
    const mark = this.#mark;
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark)) {
      this.#emit(this.#decoder.end(bytes.subarray(0, at)));
      this.#onMark();
      bytes = bytes.subarray(at + mark.length);
    }
    const last = bytes.lastIndexOf(mark.readUint8());
    const mayBeMark = last >= 0 && bytes.subarray(last).equals(mark.subarray(0, bytes.length - last));
    this.#held = bytes.subarray(mayBeMark ? last : bytes.length);
    this.#emit(this.#decoder.write(bytes.subarray(0, bytes.length - this.#held.length)));
  }

  end(): void {
    this.#emit(this.#decoder.end(this.#held));
  }

  #emit(text: string): void {
    if (text !== "") this.#onText(text);
  }
}
