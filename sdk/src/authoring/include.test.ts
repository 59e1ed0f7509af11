import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { include } from "../index.ts";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "zonda include ")));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(contents: string | Uint8Array) {
  writeFileSync(join(folder, "file.txt"), contents);
  return relative(import.meta.dirname, join(folder, "file.txt"));
}

test("a path is from the calling module, also when it is a callback", () => {
  expect(["../../package.json"].map(include).map((text) => JSON.parse(text).name)).toEqual(["@zonda/sdk"]);
});

test("a BOM and CRLF make no difference", () => {
  expect(include(saved("\uFEFFé\r\nb\r\n"))).toBe("é\nb\n");
});

test.each([
  [() => include("./missing.json"), "there is no file"],
  [() => include("./build"), "can't be read (EISDIR)"],
  [() => include(import.meta.filename), "relative to the calling file"],
  [() => include(saved(Buffer.from("é", "latin1"))), "is not UTF-8 text"],
  [() => include(saved(Buffer.from("a", "utf16le"))), "is not UTF-8 text"],
])("what can't be included is refused at its line: %#", (build, message) => {
  expect(loadErrorOf(build)).toEqual({
    message: expect.stringContaining(message),
    line: expect.stringContaining("include("),
  });
});
