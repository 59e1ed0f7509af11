import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { table } from "./table.ts";
import { inline, paint, printable } from "./text.ts";
import { elapsed } from "./times.ts";

test("no text of a user's holds anything that a terminal obeys", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("\x1b", "[2J", "\x1b[1A", "\x1b]0;title\x07", "\x9b", "\r", "\b", "\n", "\u202e", "\x1bc"),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    expect(printable(pieces.join("")).replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    expect(inline(pieces.join(""))).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, { seed: 1 });
});

test("columns line up by what is seen, and only the last is cut", () => {
  const rows = [
    [paint("red", "日本"), "x".repeat(40)],
    ["abcde", "y"],
  ];
  expect(stripVTControlCharacters(table(rows, { head: ["ID", "TEXT"], width: 30 })).split("\n")).toEqual([
    "ID     TEXT",
    `日本   ${"x".repeat(22)}…`,
    "abcde  y",
  ]);
});

test("times round up into the next unit", () => {
  expect([12, 999.6, 59_990, 3_599_900].map(elapsed)).toEqual(["12ms", "1.0s", "1m 0s", "1h 0m"]);
});
