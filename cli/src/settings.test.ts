import { expect, test } from "vitest";
import { readDotEnv, readSettings } from "./settings.ts";

test("an empty setting is unset", () => {
  expect(readSettings({ ZONDA_DATABASE_URL: " ", ZONDA_REDIS_URL: "", ZONDA_SECRET_KEY: "" })).toEqual({});
});

test.each([
  [{ ZONDA_DATABASE_URL: "mysql://me:hunter2@db/x" }, "ZONDA_DATABASE_URL must look like postgres://"],
  [{ ZONDA_DATABASE_URL: "postgres://me:12/hunter2@db/x" }, "percent-encoded"],
  [{ ZONDA_DATABASE_URL: "postgres://db/x", ZONDA_REDIS_URL: "hunter2@cache:6379" }, "ZONDA_REDIS_URL must look like"],
  [{ ZONDA_REDIS_URL: "redis://:hunter2@cache" }, "ZONDA_REDIS_URL needs ZONDA_DATABASE_URL"],
])("%o is refused, and not quoted", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
  expect(() => readSettings(env)).not.toThrow("hunter2");
});

test("a value in .env is never cut short at a #", () => {
  expect(() => readDotEnv("A=1\r\nKEY=abc#def\r\n")).toThrow(/line 2: the value of KEY would end at its #.*quotes/);
  expect(() => readDotEnv("export KEY=#def")).toThrow("KEY");
  const text = `# X=a#b\nA="abc#def"\nB=abc # no#te\nC='x\nD=a#b'\n`;
  expect(readDotEnv(text)).toEqual({ A: "abc#def", B: "abc", C: "x\nD=a#b" });
});
