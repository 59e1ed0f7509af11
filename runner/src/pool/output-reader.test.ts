import fc from "fast-check";
import { expect, test } from "vitest";
import { endOfOutput } from "../protocol/messages.ts";
import { OutputReader } from "./output-reader.ts";

test("however the bytes are cut up, each call gets exactly its own text", () => {
  const mark = endOfOutput("token");
  const piece = fc.oneof(
    fc.string({ unit: "grapheme" }).map((text) => Buffer.from(text)),
    fc.nat(mark.length - 2).map((length) => mark.subarray(0, length + 1)),
  );
  const output = fc.array(piece).map((pieces) => Buffer.concat(pieces));
  const outputs = fc.array(output.filter((bytes) => !bytes.includes(mark)));
  const property = fc.property(outputs, fc.integer({ min: 1, max: 20 }), (calls, size) => {
    const texts = [""];
    const reader = new OutputReader(
      mark,
      (text) => texts.push(texts.pop() + text),
      () => texts.push(""),
    );
    const bytes = Buffer.concat(calls.flatMap((call) => [call, mark]));
    for (let at = 0; at < bytes.length; at += size) reader.read(bytes.subarray(at, at + size));
    expect(texts).toEqual([...calls.map(String), ""]);
  });
  fc.assert(property, { seed: 1 });
});
