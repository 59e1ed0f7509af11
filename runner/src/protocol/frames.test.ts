import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { type FromRelay, readFrames, writeFrame } from "./frames.ts";

test.each([1, 3, 1_000, 1_000_000])("frames come through whole in chunks of %i bytes", async (size) => {
  const frames: FromRelay[] = [
    { type: "pong" },
    { type: "text", text: "é".repeat(size < 10 ? 100 : 100_000) },
    { type: "message", message: { type: "ask", service: "progress", args: [new Date(0), undefined] } },
  ];
  const stream = new PassThrough();
  for (const frame of frames) writeFrame(stream, frame);
  const bytes = await buffer(stream.end());
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  const read: FromRelay[] = [];
  for await (const frame of readFrames<FromRelay>(Readable.from(chunks))) read.push(frame);
  expect(read).toEqual(frames);
});
