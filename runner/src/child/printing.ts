import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Writable } from "node:stream";
import { intercept } from "./intercept.ts";

/** Says whether it has taken the bytes, which then are not printed. */
export type Divert = (bytes: Uint8Array) => boolean;

/** As it is before it is intercepted. */
const { writeSync } = fs;
const STDOUT = 1;
const STDERR = 2;
const never = new Int32Array(new SharedArrayBuffer(4));

/** Returns only once the worker has room for all of it. */
export function print(bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(STDOUT, bytes, written);
    } catch (error) {
      // A child that shares the descriptor may have made it non-blocking.
      if (!(error instanceof Error && "code" in error && error.code === "EAGAIN")) throw error;
      Atomics.wait(never, 0, 0, 1);
    }
  }
}

/** Node's own streams queue what a full pipe refuses, so a loop that prints would fill memory and deliver nothing. */
export function printWithoutQueueing(divert: Divert): void {
  for (const [name, fd] of Object.entries({ stdout: STDOUT, stderr: STDERR })) {
    const stream = new Writable({
      write(chunk: Buffer, _, done) {
        if (!divert(chunk)) print(chunk);
        done();
      },
    });
    Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
  }
}

/** Loggers such as pino go past the streams, and write to the descriptor. */
export function divertDirectWrites(divert: Divert): void {
  for (const method of ["write", "writeSync"]) {
    intercept(fs, method, (original, _, args) => {
      const [fd, data, offset, length] = args;
      if (fd !== STDOUT && fd !== STDERR) return original();
      const bytes = bytesOf(data, offset, length);
      if (!bytes || !divert(bytes)) return original();
      const done = args.at(-1);
      if (typeof done === "function") process.nextTick(done, null, bytes.length, data);
      return bytes.length;
    });
  }
  syncBuiltinESMExports();
}

function bytesOf(data: unknown, offset: unknown, length: unknown): Uint8Array | undefined {
  if (typeof data === "string") return Buffer.from(data);
  if (!(data instanceof Uint8Array)) return undefined;
  const start = typeof offset === "number" ? offset : 0;
  return data.subarray(start, typeof length === "number" ? start + length : undefined);
}
