import { expect, test } from "vitest";
import { readDotEnv } from "./dot-env.ts";

test("a value in .env is never cut short at a #", () => {
  expect(() => readDotEnv("A=1\r\nKEY=abc#def\r\n")).toThrow(/line 2: the value of KEY would end at its #.*quotes/);
  expect(() => readDotEnv("export KEY=#def")).toThrow("KEY");
  const text = `# X=a#b\nA="abc#def"\nB=abc # no#te\nC='x\nD=a#b'\n`;
  expect(readDotEnv(text)).toEqual({ A: "abc#def", B: "abc", C: "x\nD=a#b" });
});

test.each(["   \n", "  # a comment\n", "\t", "a stray line\n", "\r"])(
  "%j before a variable loses nothing",
  (before) => {
    expect(readDotEnv(`A=1\n${before}B=2\n# C=3`)).toEqual({ A: "1", B: "2" });
  },
);

test("JSON in double quotes is read whole, or refused", () => {
  expect(readDotEnv('A="{"host":"db"}"')).toEqual({ A: '{"host":"db"}' });
  expect(() => readDotEnv('A="{"password":"a#b"}"')).toThrow("would end at its #");
});

test("a Windows path gets no line break, and a key does", () => {
  expect(() => readDotEnv(String.raw`A="C:\reports"`)).toThrow("single quotes");
  expect(() => readDotEnv(String.raw`A="C:\data\new"`)).toThrow("single quotes");
  expect(readDotEnv(String.raw`A='C:\new\reports'`)).toEqual({ A: String.raw`C:\new\reports` });
  expect(readDotEnv(String.raw`A="-----BEGIN\nkey"`)).toEqual({ A: "-----BEGIN\nkey" });
});
