import { expect, test } from "vitest";
import { z } from "zod";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { dag } from "../index.ts";
import { testDag } from "../testing/test-dag.ts";

const params = z.object({ customer: z.string(), apiKey: z.string(), pin: z.string().meta({ secret: true }) });

test.each([
  [{ perKey: { by: "customer" } }, "no `params` schema"],
  [{ params, perKey: {} }, "perKey.by is required"],
  [{ params, perKey: { by: "custmer" } }, 'no such param. Did you mean "customer"?'],
  [{ params, perKey: { by: "pin" } }, "which is secret"],
  [{ params, perKey: { by: "apiKey" } }, "declare it `secret: false`"],
  [{ params, perKey: { by: "customer" }, schedule: "@daily" }, "needs a default"],
  [{ params, perKey: { by: "customer", whenFull: "drop" } }, "one of queue, skip, replace"],
  [{ params, perKey: { by: "customer", debounce: "8d" } }, "the limit of 7 days"],
])("a wrong perKey does not load: %#", (options, message) => {
  expect(loadErrorOf((d) => d.task("a", () => {}), options).message).toContain(message);
});

const keyedBy = (id: z.ZodType) =>
  dag("d", { params: z.object({ id }), perKey: { by: "id" as never } }, (d) => d.task("a", ({ key }) => key));

test.each([
  [z.string(), "acme", "acme"],
  [z.number(), 42, "42"],
  [z.coerce.number(), "42", "42"],
  [z.string().default("main"), undefined, "main"],
])("a run and its tasks have the key as text: %#", async (schema, id, key) => {
  expect(await testDag(keyedBy(schema), { params: { id } })).toMatchObject({ key, output: key });
});

test.each([
  [z.string().optional(), undefined, "it is required"],
  [z.any(), { id: 1 }, "a string or a number"],
  [z.any(), Number.NaN, "a string or a number"],
  [z.string(), "", "1 to 200 characters"],
  [z.string(), "x".repeat(201), "1 to 200 characters"],
  [z.string(), "a\0b", "a NUL"],
  [z.string(), "postgres://me:hunter2-hunter2@db/x", "can't hold a secret"],
  [z.string().toLowerCase(), "Acme", 'the run\'s key is "Acme", but the schema makes something else of id'],
])("what can't be a key is refused: %#", async (schema, id, message) => {
  await expect(testDag(keyedBy(schema), { params: { id } })).rejects.toThrow(message);
});
