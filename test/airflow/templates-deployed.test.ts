import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Stack } from "../support/stack.ts";

let stack: Stack;

beforeAll(async () => {
  const env = { ...process.env, AIRFLOW_VAR_GREETING: "a $(b) {{ ds }}", AIRFLOW_CONN_DB: "sqlite:///:memory:" };
  stack = await Stack.start({ worker: { env } });
});
afterAll(() => stack[Symbol.asyncDispose]());

test("a runner renders a file from the DAG's version, into SQL and then into shell", async () => {
  await stack.deploy({
    "greet.sql": "\ufeffselect '{{ var.value.greeting }}!' as {{ column | ident }},\r\n  {{ 1 + 1 }} as n\r\n",
  });
  await stack.define(
    "greet",
    "{}",
    `const rows = d.task("query", zonda.sql("db", zonda.file("./greet.sql", { column: "my text" })));
     d.task("say", { after: [rows] }, zonda.shell(zonda.jinja("echo {{ ti.xcom_pull('query')[0]['my text'] }} '{{ ds }}'")));`,
  );
  await rm(join(stack.folder, "greet.sql"));
  const { tasks } = await stack.run("greet", { logicalDate: "2026-03-04" });
  expect(tasks).toMatchObject({
    query: { error: undefined, output: [{ "my text": "a $(b) {{ ds }}!", n: 2 }] },
    say: { output: "a $(b) {{ ds }}! 2026-03-04" },
  });
});

test("a mistake in a file is a load error that gives its line", async () => {
  await stack.deploy({ "wrong.sql": "select\n{{ ds | nope }}" });
  await expect(stack.define("wrong", "{}", `d.task("a", zonda.sql("db", zonda.file("./wrong.sql")));`)).rejects.toThrow(
    './wrong.sql, line 2: there is no filter "nope".',
  );
});
