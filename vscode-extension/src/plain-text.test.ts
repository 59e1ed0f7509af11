import { expect, test } from "vitest";
import { runArguments } from "./debug/run-arguments.ts";
import { withoutIcons, withoutLinks } from "./plain-text.ts";

test("links and icons in users' text read the same, and are no longer markup", () => {
  const text = "see [this](command:quit) and [that](https://example.com) $(zap)";
  const plain = withoutIcons(withoutLinks(text));
  expect(plain).not.toMatch(/\]\(|\$\(/);
  expect(plain.replaceAll("\u200b", "")).toBe(text);
});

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
