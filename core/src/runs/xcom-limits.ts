import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import type { Encoded } from "../values/codec.ts";

/** Holds what one call pushes to the limits of an attempt. */
export class XcomLimits {
  readonly #taskId: string;
  readonly #sizes = new Map<string, number>();
  #totalBytes = 0;

  constructor(taskId: string) {
    this.#taskId = taskId;
  }

  /** Refuses a push that would go past one. */
  add(key: string, data: Encoded): void {
    if (!this.#sizes.has(key) && this.#sizes.size >= LIMITS.xcomsPerAttempt) {
      throw invalid(`The task "${this.#taskId}" pushed more than the limit of ${LIMITS.xcomsPerAttempt} XComs.`);
    }
    const bytes = Buffer.byteLength(data);
    const total = this.#totalBytes - (this.#sizes.get(key) ?? 0) + bytes;
    if (total > LIMITS.valueBytes) {
      throw invalid(
        `The XComs of "${this.#taskId}" are together larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`,
      );
    }
    this.#totalBytes = total;
    this.#sizes.set(key, bytes);
  }
}
