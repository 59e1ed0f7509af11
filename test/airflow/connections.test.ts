import { parseConnection } from "@zonda/core/secrets";
import { expect, test } from "vitest";
import { recordedRows } from "./rows.ts";

const rows = recordedRows<{ value: string; parsed?: object; error?: true }>("connections.jsonl");

test.each(rows.filter(({ parsed }) => parsed))("reads $value", ({ value, parsed }) => {
  const connection = parseConnection("c", value);
  expect(connection).toStrictEqual({ id: "c", uri: expect.any(String), ...parsed });
  expect(parseConnection("c", connection.uri)).toStrictEqual(connection);
});

test.each([...rows.filter(({ error }) => error), { value: "s3://key:ab/cd@bucket" }])(
  "refuses $value, and quotes none of it",
  ({ value }) => {
    expect(() => parseConnection("c", value)).toThrow(/^The connection "c" is not valid: /);
    expect(() => parseConnection("c", value)).not.toThrow(/\b(user|pass|ss|123|abc|example|2001|key|ab|cd|bucket)\b/);
  },
);
