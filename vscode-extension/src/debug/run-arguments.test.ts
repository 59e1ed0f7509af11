import { expect, test } from "vitest";
import { runArguments } from "./run-arguments.ts";

test("no id given to the debugger is taken for an option", () => {
  const request = { file: "/my dags/a.ts", dagId: "--json", task: { taskId: "-x", mapIndex: 0 }, fromRun: "a; b" };
  expect(runArguments(request)).toEqual(["run", "--task=-x[0]", "--from-run=a; b", "--", "/my dags/a.ts", "--json"]);
});

test("one of VS Code's variables is kept as text in JSON, and refused elsewhere", () => {
  const input = { price: "${command:quit} \\$" };
  const [, option] = runArguments({ file: "a.ts", dagId: "a", input: JSON.stringify(input) });
  expect(option).not.toContain("$");
  expect(JSON.parse(option.replace("--input=", ""))).toEqual(input);
  expect(() => runArguments({ file: "a.ts", dagId: "a", fromRun: "${command:quit}" })).toThrow("as a variable");
});
