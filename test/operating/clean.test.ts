import { existsSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { Project } from "../support/cli.ts";
import { Stack } from "../support/stack.ts";
import { cleanCases } from "./clean.cases.ts";

const stack = await Stack.start();
afterAll(() => stack[Symbol.asyncDispose]());

cleanCases(() => stack);

test.each([
  [["clean", "--older-than", "90d"], 1, "There is no database"],
  [["export", "out"], 1, "There is no database"],
  [["clean", "--older-than", "90"], 2, "is not a duration"],
  [["import", "notes.txt"], 1, "not from `zonda db export`"],
  [["import", "missing"], 1, "Can't read missing"],
])("zonda db %j is refused, and makes no database", async (args, code, message) => {
  await using project = await Project.create({ "notes.txt": "Not an export." });
  expect(await project.run("db", ...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(existsSync(project.path(".zonda"))).toBe(false);
});
