import { expect, test } from "vitest";
import { applyChange } from "./connection-change.ts";
import { shownPlace } from "./connection-secrets.ts";
import { extraOf } from "./definition.ts";
import { withoutSecretFields } from "./secret-fields.ts";

const nodes = [
  { name: "a", password: "of-a" },
  { name: "b", password: "of-b" },
];
const secrets = { tokens: "one1", tls: { private_key: "two2" }, nodes, dsn: "mysql://me:three@db.test" };
const stored = {
  type: "http",
  password: "hunter2",
  extra: JSON.stringify({ timeout: 5, ...secrets, tls: { ca: "x", ...secrets.tls } }),
};
const extraAfter = (extra: object) => extraOf(applyChange("c", { extra: JSON.stringify(extra) }, stored).definition);

test("an extra is read without its secret fields, and what is read can be written back", () => {
  const { shown, paths } = withoutSecretFields(stored.extra);
  expect([shown, paths]).toEqual(['{"timeout": 5, "tls": {"ca": "x"}}', ["tokens", "tls.private_key", "nodes", "dsn"]]);
  const { definition, touchesSecrets } = applyChange("c", { extra: shown }, stored);
  expect([extraOf(definition), touchesSecrets]).toEqual([extraOf(stored), false]);
  expect(withoutSecretFields('{"id":9007199254740993,"pwd":"x"}').shown).toBe('{"id": 9007199254740993}');
});

test("a secret field is kept by leaving it out, replaced whole, and removed by null", () => {
  expect(extraAfter({})).toEqual(secrets);
  expect(extraOf(applyChange("c", { uri: "http://b.test" }, stored).definition)).toEqual(secrets);
  expect(extraAfter({ nodes: [{ name: "b" }], tokens: null, tls: { private_key: null }, dsn: null })).toEqual({
    nodes: [{ name: "b" }],
    tls: {},
  });
  expect(applyChange("c", { extra: null }, stored).definition.extra).toBeUndefined();
});

test.each([
  { password: "***" },
  { uri: "http://me:***@a.test" },
  { uri: "http://a.test?token=***" },
  { extra: '{"nodes": [{"name": "b", "password": "***"}]}' },
  { extra: '{"dsn": "mysql://me:***@db.test"}' },
  { host: "https://b.test/?***" },
])("a mask is never stored: %j", (change) => {
  expect(() => applyChange("c", change, stored)).toThrow("has *** in place of a secret");
});

test.each([
  ["https://api.test/v1?limit=5", "https://api.test/v1?limit=5", false],
  ["https://api.test/v1?key=hunter2", "https://api.test/v1?***", true],
  ["jdbc:sqlserver://db.test;user=me;password=hunter2", "jdbc:sqlserver://db.test;***", true],
  ["Pwd=hunter2;Server=db.test", "***", true],
])("the host %s is read as %s", (host, shown, isSecret) => {
  expect([shownPlace(host), applyChange("c", { type: "http", host }).touchesSecrets]).toEqual([shown, isSecret]);
});
