import { expect, test } from "vitest";
import { readConnectionsFile, readVariablesFile } from "./read.ts";

const ASTRO = `airflow:
  connections:
    - conn_id: shop
      conn_type: postgres
      conn_host: localhost
      conn_password: 007
      conn_port: 0
      conn_uri: ""
      conn_extra:
        sslmode: require
    - conn_id: site
      conn_uri: http://a.test
    - conn_id:
      conn_type:
      conn_extra:
        example_extra_field: example-value
  pools:
    - pool_name: db
      pool_slot: 2
  variables:
    - variable_name: region
      variable_value: eu
    - variable_name: limits
      variable_value: { rows: 1.50 }
    - variable_name: unset
      variable_value:
    - variable_name:
      variable_value:
`;

test("Astro's settings give each import its own part, less the template's blanks", () => {
  expect(Object.fromEntries(readVariablesFile(ASTRO).variables)).toEqual({
    region: { value: "eu" },
    limits: { value: '{"rows": 1.50}' },
  });
  expect(Object.fromEntries(readConnectionsFile(ASTRO))).toEqual({
    shop: { type: "postgres", host: "localhost", password: "007", extra: '{"sslmode": "require"}' },
    site: { type: "http", host: "a.test" },
  });
});

test("a Variable or a connection may be called airflow", () => {
  expect([...readVariablesFile('{"airflow": "2.9"}').variables.keys()]).toEqual(["airflow"]);
  expect([...readConnectionsFile("airflow:\n  conn_type: postgres").keys()]).toEqual(["airflow"]);
});

test.each([
  [ASTRO.replace("variable_value: eu", "value: hunter2"), "Line 22: each of Astro's variables can only have"],
  [ASTRO.replace("variable_name: region", "variable_name:"), "Line 21: it needs a variable_name."],
  [ASTRO.replace("name: limits", "name: region"), 'Line 23: "region" is also on line 21.'],
  [ASTRO.replace("  variables:", "  varaibles:"), "Line 20: Astro's settings have only"],
  ["airflow:\n  variables:\n    region: hunter2", "Line 2: Astro's variables should be a list."],
  ["airflow:\n  config:\n    a: hunter2", 'the layout under "airflow" is not understood'],
  ['{"variables": [{"key": "a", "value": "hunter2"}], "total_entries": 1}', "is not understood"],
  ['{"db": {"conn_type": "mysql", "password": "hunter2"}}', "these are Connections"],
  ['{"db": {"slots": 2, "description": ""}}', "these are pools"],
  ["apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\nstringData:\n  a: hunter2", "Kubernetes"],
  ["key,value\na,hunter2", "it should map each name to its value"],
])("a file of another layout is not taken for Variables (%#)", (text, message) => {
  expect(() => readVariablesFile(text)).toThrow(message);
  expect(() => readVariablesFile(text)).not.toThrow("hunter2");
});

test.each([
  ["AIRFLOW_CONN_A=fs://\nAIRFLOW_VAR_SITE=https://a.test", "Line 2: it is no connection."],
  ["DATABASE_URL=postgres://db.test\nAIRFLOW_CONN_A=fs://", "Line 1: it is no connection."],
  ['{"a": {}}', "it has no fields"],
  ['{"region": "eu"}', "neither JSON nor a URI"],
])("a file of another layout is not taken for Connections (%#)", (text, message) => {
  expect(() => readConnectionsFile(text)).toThrow(message);
});
