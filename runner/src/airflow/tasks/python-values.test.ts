import { decode, encode } from "@zonda/core/values";
import { expect, test } from "vitest";
import { plainPythonForm, pythonForm, storedForm } from "./python-values.ts";
import { sliceOf } from "./xcoms.ts";

const instance = (name, data, version = 1) => ({ __classname__: name, __version__: version, __data__: data });
const float = (text) => ({ $python: "float", text });
const dict = (...entries) => ({ $python: "dict", entries });

test.each([
  [float("1"), 1],
  [float("-0"), -0],
  [float("NaN"), Number.NaN],
  [{ $python: "int", text: "9007199254740993" }, 9007199254740993n],
  [dict(["b", 1], ["2", float("2")], ["1", null]), { b: 1, 2: 2, 1: null }],
  [dict(["$python", "int"]), { $python: "int" }],
  [instance("builtins.tuple", [1, instance("builtins.set", ["a"])]), [1, new Set(["a"])]],
  [instance("datetime.datetime", { timestamp: 1.000_999, tz: null }, 2), new Date(1000)],
  [instance("datetime.timedelta", float("60"), 2), 60],
  [instance("shop.Order", { id: 1, lines: [float("2")] }, 0), { id: 1, lines: [2] }],
  [JSON.parse('{"__proto__": 1}'), JSON.parse('{"__proto__": 1}')],
])("Python gets %j back, and others an ordinary value", (json, ordinary) => {
  const stored = storedForm(json, "It");
  expect(JSON.stringify(pythonForm(stored))).toBe(JSON.stringify(json));
  expect(decode(stored)).toEqual(ordinary);
});

test("a TypeScript value becomes the nearest that Python has", () => {
  const stored = encode(
    { at: new Date(1500), big: 5n, by: new Map([[2, "x"]]), ids: new Set([1]), no: undefined },
    "It",
  );
  const same = { big: { $python: "int", text: "5" }, by: dict(["2", "x"]) };
  expect(pythonForm(stored)).toEqual({
    ...same,
    at: instance("datetime.datetime", { timestamp: 1.5, tz: expect.arrayContaining(["UTC"]) }, 2),
    ids: instance("builtins.set", [1]),
  });
  expect(plainPythonForm(stored)).toEqual({ ...same, at: "1970-01-01T00:00:01.500Z", ids: [1] });
});

test.each([
  [1, 3, null, "bc"],
  [-2, null, null, "de"],
  [null, null, 2, "ace"],
  [null, null, -1, "edcba"],
  [3, 0, -2, "db"],
  [9, -4, -1, "edc"],
  [-9, null, -1, ""],
])("[%s:%s:%s] is sliced as in Python", (start, stop, step, expected) => {
  expect(sliceOf("abcde".split(""), { start, stop, step }).join("")).toBe(expected);
});
