import { NonRetryableError } from "@zonda/sdk/operator-kit";
import { expect, test } from "vitest";
import { refuseJinja } from "./options.ts";
import { resultsOf } from "./results.ts";

const result = (id: string, status: string, message?: string) => ({
  id,
  status,
  message,
  file: `models/${id}.sql`,
  seconds: 1,
});
const read = (results, expected: string[] = [], succeeded = true) =>
  resultsOf({ type: "results", results, succeeded }, expected, "/shop");

test("a warning is a success, and is in the output", () => {
  expect(read([result("a", "success"), result("t", "warn")], ["a", "t"])).toMatchObject([{}, { status: "warn" }]);
});

test("a failure names the node, its file and the database's message", () => {
  const message = 'Database Error in model a\n  column "x" does not exist\n  compiled code at target/run/a.sql';
  expect(() => read([result("a", "error", message), result("b", "skipped")], [], false)).toThrow(
    /^a \(models\/a\.sql\) failed: Database Error in model a\n {2}column "x" does not exist$/,
  );
  const many = Array.from({ length: 12 }, (_, index) => result(`t${index}`, "fail", "Got 1 result"));
  expect(() => read(many, [], false)).toThrow(/t9 .*\n\nand 2 more$/);
  expect(() => read([result("batches", "partial success")], [], false)).toThrow("batches");
});

test("work that dbt did not do is never a success", () => {
  expect(() => read([result("a", "success"), result("b", "skipped")], ["a", "b", "c"])).toThrow("did not run b, c.");
  expect(() => read([result("a", "success")], [], false)).toThrow("dbt failed");
  expect(() => read([])).toThrow(NonRetryableError);
  expect(() => resultsOf({ type: "changed", ids: ["a"] }, [], "/shop")).toThrow(NonRetryableError);
});

test("a var from the run may hold any text but Jinja, at any depth", () => {
  expect(() => refuseJinja({ json: '{"a":{"b":1}}', list: [1, "it's: #1"] }, "vars.v")).not.toThrow();
  for (const jinja of ["{{ 1 }}", "{% if", "{#"]) {
    expect(() => refuseJinja({ list: ["a", jinja] }, "vars.v")).toThrow("vars.v.list.1 comes from the run");
    expect(() => refuseJinja({ [jinja]: 1 }, "vars.v")).toThrow("A key of vars.v");
  }
});
