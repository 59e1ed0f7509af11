import { expect, test } from "vitest";
import { runTool } from "../support/cli.ts";

test("the built package's types accept the fixtures' DAGs, and refuse each of their mistakes", () => {
  const { stdout, status } = runTool(import.meta.dirname, "typescript/bin/tsc", "--project", "fixtures", "--listFiles");
  expect(stdout.split("\n").filter((line) => line.includes("error TS"))).toEqual([]);
  expect(status).toBe(0);
  expect(stdout).toContain("dist/types/operators/src/index.d.ts");
  expect(stdout).not.toContain("operators/src/index.ts");
});

test("the compiler names the cause of a mistake in a task, with or without options", () => {
  const { stdout } = runTool(import.meta.dirname, "typescript/bin/tsc", "--project", "fixtures/tsconfig.messages.json");
  expect(stdout.split("\n").filter((line) => line.includes("error TS"))).toEqual([
    expect.stringMatching(/"response".*can't be stored/),
    expect.stringMatching(/"function".*can't be stored/),
    expect.stringContaining("'parms' does not exist"),
    expect.stringContaining("'retrys' does not exist"),
  ]);
});
