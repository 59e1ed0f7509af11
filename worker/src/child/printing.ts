import { writeSync } from "node:fs";
import { Writable } from "node:stream";

const STDOUT = 1;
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
export function printWithoutQueueing(): void {
  for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
    const stream = new Writable({
      write(chunk: Buffer, _, done) {
        print(chunk);
        done();
      },
    });
    Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
  }
}
