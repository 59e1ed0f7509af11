import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "@zonda/engine";

const HELD_BYTES = 2 ** 20;
const SLOW_READER_PAUSE_MS = 10;
const FAULT_PAUSE_MS = 1_000;
const STALLED_AFTER_MS = 5_000;
const LAST_FLUSH_MS = 2_000;

const REASONS: Record<string, string> = {
  ENOSPC: "its disk is full",
  EDQUOT: "its disk is full",
  EPIPE: "its reader has gone",
  EAGAIN: "its reader takes nothing",
};

/**
 * Standard output, for a process that must go on working whatever becomes of it. What can't be written is held, up to
 * a limit, and the rest is dropped and counted. Node's own stream holds without limit, and pino's blocks the process.
 */
export class LogOutput implements AsyncDisposable {
  readonly #held: Buffer[] = [];
  #heldBytes = 0;
  #dropped = 0;
  #refusal: { code: string; since: number } | undefined;
  #retry: NodeJS.Timeout | undefined;
  #problems: Engine["problems"] | undefined;

  reportTo(problems: Engine["problems"]): void {
    this.#problems = problems;
  }

  write(text: string): void {
    if (process.stdout.isTTY) return void process.stdout.write(text);
    if (this.#heldBytes >= HELD_BYTES) {
      this.#dropped++;
      if (this.#problems) this.#problems.droppedLogLines++;
      return;
    }
    const bytes = Buffer.from(text);
    this.#held.push(bytes);
    this.#heldBytes += bytes.length;
    if (!this.#retry) this.#flush();
  }

  /** Gives a reader that is only slow some time to take the last lines. */
  async [Symbol.asyncDispose](): Promise<void> {
    const giveUpAt = performance.now() + LAST_FLUSH_MS;
    this.#flush();
    while (this.#refusal?.code === "EAGAIN" && performance.now() < giveUpAt) await sleep(SLOW_READER_PAUSE_MS);
  }

  #flush(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    try {
      this.#writeHeld();
    } catch (error) {
      return this.#refused(error instanceof Error && "code" in error ? String(error.code) : "EIO");
    }
    const dropped = this.#dropped;
    this.#dropped = 0;
    this.#problems?.end("log", `The log is written again. Lines dropped: ${dropped}.`);
  }

  #writeHeld(): void {
    neverBlock(process.stdout);
    for (let bytes = this.#held[0]; bytes; bytes = this.#held[0]) {
      const written = writeSync(process.stdout.fd, bytes);
      this.#refusal = undefined;
      this.#heldBytes -= written;
      if (written < bytes.length) this.#held[0] = bytes.subarray(written);
      else this.#held.shift();
    }
  }

  #refused(code: string): void {
    const { since } = (this.#refusal = { code, since: this.#refusal?.since ?? performance.now() });
    const isOnlySlow = code === "EAGAIN" && this.#dropped === 0 && performance.now() - since < STALLED_AFTER_MS;
    const pauseMs = code === "EAGAIN" ? SLOW_READER_PAUSE_MS : FAULT_PAUSE_MS;
    this.#retry = setTimeout(() => this.#flush(), pauseMs).unref();
    if (isOnlySlow || this.#problems?.get("log") || !this.#problems) return;
    const summary = `The log can't be written to standard output: ${REASONS[code] ?? code}.`;
    this.#problems.begin("log", { kind: "log", summary, detail: "Work goes on, and lines past 1 MiB are dropped." });
    try {
      neverBlock(process.stderr);
      writeSync(process.stderr.fd, `${summary}\n`);
    } catch {
      // It often leads to the same place.
    }
  }
}

/** Each time, since starting a child that shares the pipe, as esbuild does, makes it block again for everyone. */
function neverBlock(stream: NodeJS.WriteStream & { _handle?: { setBlocking?(isBlocking: boolean): void } }): void {
  if (!stream.isTTY && process.platform !== "win32") stream._handle?.setBlocking?.(false);
}
