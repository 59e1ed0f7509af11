// How the messages and output of a runner on another machine cross one stream. A relay there starts the runner, says
// "hello", and passes everything on. It ends, and the runner with it, when its input does or the pings stop.
import type { Readable, Writable } from "node:stream";
import { deserialize, serialize } from "node:v8";
import type { FromChild, ToChild } from "./messages.ts";

const LENGTH_BYTES = 4;
/** What carries the stream may limit the size of one write. */
const WRITE_BYTES = 64 * 1024;

export type ToRelay =
  { type: "message"; message: ToChild } | { type: "interrupt" | "kill" } | { type: "ping"; aliveForMs: number };

export type FromRelay =
  /** `secrets` are those in the environment there. This frame keeps its form from one release to the next. */
  | { type: "hello"; version: string; root: string; secrets: string[] }
  | { type: "message"; message: Exclude<FromChild, { type: "group" }> }
  | { type: "text"; text: string }
  | { type: "endOfOutput" | "pong" }
  | { type: "exit"; code: number | null; signal: NodeJS.Signals | null };

export function writeFrame(stream: Writable, frame: ToRelay | FromRelay): void {
  const bytes = Buffer.concat([Buffer.alloc(LENGTH_BYTES), serialize(frame)]);
  bytes.writeUint32BE(bytes.length - LENGTH_BYTES);
  for (let at = 0; at < bytes.length; at += WRITE_BYTES) stream.write(bytes.subarray(at, at + WRITE_BYTES));
}

export async function* readFrames<Frame extends ToRelay | FromRelay>(stream: Readable): AsyncGenerator<Frame, void> {
  let chunks: Buffer[] = [];
  let [held, needed] = [0, LENGTH_BYTES];
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((held += chunk.length) < needed) continue;
    let bytes = Buffer.concat(chunks);
    for (;;) {
      needed = LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : bytes.readUint32BE());
      if (bytes.length < needed) break;
      yield deserialize(bytes.subarray(LENGTH_BYTES, needed)) as Frame;
      bytes = bytes.subarray(needed);
    }
    [chunks, held] = [[bytes], bytes.length];
  }
}
