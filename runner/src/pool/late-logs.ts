/** A call's log, which stays open after the call for the work that it left. */
export interface LateLog {
  print(text: string): void;
  flush(): void;
}

/** The logs of one runner's calls, and which of them must hear of it if work is cut off. */
export class LateLogs {
  readonly #logs = new Map<number, LateLog | undefined>();
  /** The calls that have added to what is left. */
  readonly #callsThatLeftWork = new Set<number>();
  #latest = 0;
  #left: string | undefined;

  get size(): number {
    return this.#logs.size;
  }

  /** What is alive in the runner, in words. */
  get left(): string | undefined {
    return this.#left;
  }

  begin(callId: number, log: LateLog | undefined, { keepEarlier }: { keepEarlier: boolean }): void {
    if (!keepEarlier) this.#logs.clear();
    this.#logs.set(callId, log);
    this.#latest = callId;
  }

  print(callId: number, text: string): void {
    this.#logs.get(callId)?.print(text);
  }

  noteLeft(left: string | undefined, addedBy?: number): void {
    this.#left = left;
    if (left === undefined) this.#callsThatLeftWork.clear();
    else if (addedBy !== undefined) this.#callsThatLeftWork.add(addedBy);
  }

  /** For when the runner is gone. Whose work was left is not known for sure, so the last call hears of it too. */
  end(): void {
    if (this.#left !== undefined) {
      const notice = `[zonda] Its process was ended, which cut off what was still open there: ${this.#left}.\n`;
      for (const callId of this.#callsThatLeftWork.add(this.#latest)) this.print(callId, notice);
    }
    for (const log of this.#logs.values()) log?.flush();
    this.#logs.clear();
    this.noteLeft(undefined);
  }
}
