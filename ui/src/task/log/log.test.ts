import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LogRows } from "./log-rows.ts";
import { LogSearch } from "./log-search.ts";
import { type Block, LogText } from "./log-text.ts";
import { piecesOf } from "./row-pieces.ts";

const RED = "187, 0, 0";

function logOf(...pages: string[]) {
  const log = new LogText();
  return pages.map((page) => log.append(page)).at(-1)!;
}

function rowsOf(blocks: Block[], columns = 80) {
  return new LogRows(columns)
    .between(blocks, 0, Infinity)
    .map(({ line, block, start, end }) => [line, blocks[block].text.slice(start, end)]);
}

function inksOf(blocks: Block[]) {
  const rows = new LogRows(80).between(blocks, 0, Infinity);
  return rows.map((row) => piecesOf(blocks[row.block], row, [], 0).map(({ text, style }) => [text, style.ink]));
}

describe("the text", () => {
  test.each([
    ["CRLF", "a\r\n\r\nb\r\r\nc", "a\n\nb\nc"],
    ["a progress bar", "start\n10%\r50%\r100%\ndone", "start\n100%\ndone"],
    ["a bar that is not yet drawn again", "10%\r50%\r", "50%"],
    ["a bar that erases itself", "10%\r\x1b[2K\x1b[32mok\x1b[0m\r\x1b[0m\n", "ok\n"],
    ["cursor moves, titles and bells", "\x1b[?25l\x1b]0;title\x07a\x07\x1b(B\x1b[1Ab", "ab"],
    ["a link", "\x1b]8;;http://localhost/\x1b\\docs\x1b]8;;\x1b\\", "docs"],
    ["markup", "<b>&amp;</b>", "<b>&amp;</b>"],
  ])("shows %s as a terminal would", (_, printed, shown) => {
    expect(logOf(printed)[0].text).toBe(shown);
  });

  test("keeps a colour over lines, other escapes and blocks, until it is reset", () => {
    const inks = inksOf(logOf(`a\x1b[31mb\x1b[Kc\n${"line\n".repeat(10_000)}d\x1b[me`));
    expect(inks[0]).toEqual([
      ["a", undefined],
      ["bc", RED],
    ]);
    expect(inks.at(-1)).toEqual([
      ["d", RED],
      ["e", undefined],
    ]);
  });

  test("is the same however it is cut into pages", () => {
    const part = fc.constantFrom("a", "bc", "\n", "\r", "\x1b[31m", "\x1b[0m", "\x1b[2K", "\x1b]0;t\x1b\\", "😀");
    const property = fc.property(fc.array(part, { maxLength: 30 }), (parts) => {
      const printed = parts.join("");
      expect(inksOf(logOf("", ...printed.split("")))).toEqual(inksOf(logOf(printed)));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("rows", () => {
  test("wrap a line under one number, and keep empty lines and surrogate pairs", () => {
    expect(rowsOf(logOf("abcdef\n\nab😀c\n"), 3)).toEqual([
      [1, "abc"],
      [undefined, "def"],
      [2, ""],
      [3, "ab😀"],
      [undefined, "c"],
    ]);
  });

  test("are found anywhere among 100,000 lines", () => {
    const blocks = logOf(Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}\n`).join(""));
    const layout = new LogRows(80);
    const [row] = layout.between(blocks, 76_542, 76_543);
    expect(layout.size(blocks)).toEqual({ rows: 100_000, lines: 100_000 });
    expect([row.line, blocks[row.block].text.slice(row.start, row.end)]).toEqual([76_543, "line 76543"]);
    expect(layout.rowAt(blocks, row)).toBe(76_542);
  });

  test("lose nothing of a line that is longer than a block", () => {
    const long = "0123456789".repeat(100_000);
    const rows = rowsOf(logOf(`${long}\nnext`));
    expect(rows.map(([, text]) => text).join("")).toBe(`${long}next`);
    expect(rows.flatMap(([line]) => line ?? [])).toEqual([1, 2]);
  });

  test("count the empty lines above a place", () => {
    const blocks = logOf("a\n\n\nb");
    expect([2, 3, 4].map((start) => new LogRows(80).rowAt(blocks, { block: 0, start }))).toEqual([1, 2, 3]);
  });
});

describe("a search", () => {
  test("is for plain text in any case, across colours and rows", () => {
    const blocks = logOf("a.\x1b[31mB axb\nA.b");
    const search = new LogSearch("a.b");
    expect([search.count(blocks), search.nth(blocks, 1)]).toEqual([2, { block: 0, start: 8 }]);
    const [, second] = new LogRows(2).between(blocks, 0, 2);
    expect(piecesOf(blocks[0], second, search.startsIn(blocks, 0), 3)).toMatchObject([
      { text: "B", match: 0 },
      { text: " ", match: undefined },
    ]);
  });

  test("keeps count as the log grows, and over the end of a block", () => {
    const [log, search] = [new LogText(), new LogSearch("needle")];
    expect(search.count(log.append(`${"x".repeat(256 * 1024 - 3)}nee`))).toBe(0);
    expect(search.count(log.append("dle\n"))).toBe(1);
    expect(search.count(log.append("needle\n".repeat(10_000)))).toBe(10_001);
  });
});
