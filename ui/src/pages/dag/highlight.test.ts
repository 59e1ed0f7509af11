import fc from "fast-check";
import { expect, test } from "vitest";
import { highlight } from "./highlight.ts";

const textOf = (lines) => lines.map((tokens) => tokens.map(({ text }) => text).join(""));

test("a comment keeps its kind over lines, however they end", () => {
  expect(highlight("a.ts", "/* one\r\ntwo */ const\r\n")).toEqual([
    [{ text: "/* one", className: "hljs-comment" }],
    [{ text: "two */", className: "hljs-comment" }, { text: " " }, { text: "const", className: "hljs-keyword" }],
  ]);
});

test("the text is the file's own, markup and entities included", () => {
  const piece = fc.constantFrom(
    '<span class="x">',
    "</span>",
    "&amp;",
    "&lt;",
    "&",
    "'",
    '"',
    "`",
    "${",
    "}",
    "//",
    "if",
    " ",
  );
  const lines = fc.array(
    fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join("")),
    { minLength: 1 },
  );
  const path = fc.constantFrom("a.ts", "a.mjs", "a.sql", "a.py", "a.sh", "a.json", "a.yml", "a.txt", "Makefile");
  fc.assert(
    fc.property(path, lines, (name, given) => {
      expect(textOf(highlight(name, given.join("\n")))).toEqual(given);
    }),
    { seed: 1 },
  );
});
