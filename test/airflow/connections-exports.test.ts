import { readFileSync } from "node:fs";
import {
  nextVariable,
  readConnectionsFile,
  readVariablesFile,
  writeConnectionsFile,
  writeVariablesFile,
} from "@zonda/core/secrets";
import { describe, expect, test } from "vitest";

const exported = (file: string): string => readFileSync(new URL(`exports/${file}`, import.meta.url), "utf8");

const stored = JSON.parse(exported("stored.json")) as {
  variables: { key: string; value: string; description: string | null }[];
  connections: Record<string, { conn_type: string; description?: string; extra?: string }>;
};
const variables = new Map(
  stored.variables.map(({ key, value, description }) => [key, { value, description: description ?? undefined }]),
);
const connections = new Map(
  Object.entries(stored.connections).map(([id, { conn_type: type, ...fields }]) => [id, { type, ...fields }]),
);

const SAVED = {
  "as it is": (text: string) => text,
  "on Windows": (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "with comments and blank lines": (text: string) => `\n# From Airflow\n${text.replace("\n", "\n\n  # More\n")}\n\n`,
};

describe.each(Object.entries(SAVED))("an export saved %s", (_, saved) => {
  test("gives the Variables that were stored, but for what the export itself lost", () => {
    const lost = {
      quoted_number: { value: "5" },
      trailing_zero: { value: "1.5" },
      config: { value: '{"a": {"on": true}, "b": [1, 2]}' },
      looks_wrapped: { value: "inner", description: "part of the value" },
    };
    expect(readVariablesFile(saved(exported("variables.json"))).variables).toEqual(
      new Map([...variables, ...Object.entries(lost)]),
    );
  });

  test.each(["connections.json", "connections.yaml", "connections-json.env"])("gives the Connections in %s", (file) => {
    expect(readConnectionsFile(saved(exported(file)))).toEqual(connections);
  });

  test("gives the Connections in connections.env, whose URIs have no descriptions and no quoted numbers", () => {
    const expected = Array.from(connections, ([id, fields]) => {
      return [id, { ...fields, description: undefined, extra: fields.extra?.replace('"5"', "5") }] as const;
    });
    expect(readConnectionsFile(saved(exported("connections.env")))).toEqual(new Map(expected));
  });
});

test("Zonda's own exports lose nothing", () => {
  const given = [
    ...variables,
    ["__proto__", { value: "\n# not a comment\0" }],
    ["max_tokens", { value: "4096" }],
    ["stripe", { value: "sk_1", secret: true }],
    ["page_token", { value: "***", secret: false }],
  ] as const;
  const flagged = (all) => new Map(Array.from(all, ([key, variable]) => [key, nextVariable(key, variable)]));
  expect(flagged(readVariablesFile(writeVariablesFile(flagged(given))).variables)).toEqual(flagged(given));
  const big = new Map([...connections, ["big", { type: "http", extra: '{"id":9007199254740993, "rate": 1.50}' }]]);
  expect(readConnectionsFile(writeConnectionsFile(big))).toEqual(big);
});

test.each([
  ["db:\n  conn_type: mysql # why\n  password: 007\n  extra:\n    id: 9007199254740993"],
  ['// why\n{"db": {"conn_type": "mysql", "password": "007", "extra": {"id": 9007199254740993},}}'],
  ['export AIRFLOW_CONN_DB = "mysql://:007@?id=9007199254740993" # why'],
  ["db=mysql://:007@?id=9007199254740993 # why"],
])("a file that was typed by hand is read as it was typed: %s", (text) => {
  expect(readConnectionsFile(text).get("db")).toEqual({
    type: "mysql",
    password: "007",
    extra: '{"id": 9007199254740993}',
  });
});

test.each([
  ["a=fs://\n\nb=s3://key:hunter2/x@bucket", 'Line 3: The connection "b" is not valid'],
  ["a=fs://\npostgres://me:hunter2@db?x=1", "Line 2: it should look like name=value."],
  ["a=fs://\n# again\na=fs://", 'Line 3: "a" is also on line 1.'],
  ['{\n"a": {\n"password": hunter2}}', "Line 3: it is not JSON"],
  ['a:\n  password: "hunter2\n', "it is not YAML"],
  ["a:\n  conn_type: http\n  password: &hunter2", "Line 3: anchors and aliases are not read."],
  ["a:\n  conn_type: http\n  password: !hunter2", "Line 3: it is not YAML"],
  ['[{"conn_id": "hunter2"}]', "Line 1: it should map each name to its value"],
  ["\n# Nothing\n", "The file is empty."],
  [`{"a": ${"[".repeat(100_000)}`, "nested too deeply"],
])("a fault is named with its line, and nothing is quoted (%#)", (text, message) => {
  expect(() => readConnectionsFile(text)).toThrow(message);
  expect(() => readConnectionsFile(text)).not.toThrow("hunter2");
});
