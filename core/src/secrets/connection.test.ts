import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConnection, toConnection } from "./connection.ts";
import { toDefinition } from "./definition.ts";

const text = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.string({ unit: fc.constantFrom(..."aZ1 :/@?#%&=+[].".split(""), "://", "%41") }),
  fc.constantFrom("https://API.test/v1", "https://api.test", "2001:db8::1", "5", "true", "__extra__"),
);

test("a connection's uri is read back as the same connection", () => {
  const fields = fc.record(
    {
      type: fc.constantFrom("http", "google_cloud_platform"),
      host: text.filter((host) => !host.includes("@")),
      port: fc.nat(65_535),
      login: text,
      password: text,
      schema: text,
      extra: fc.dictionary(text, fc.oneof(text, fc.jsonValue({ maxDepth: 1 }))).map((extra) => JSON.stringify(extra)),
    },
    { requiredKeys: ["type"] },
  );
  fc.assert(
    fc.property(fields, (given) => {
      const connection = toConnection("c", toDefinition(given));
      expect(parseConnection("c", connection.uri)).toEqual(connection);
    }),
    { seed: 4, numRuns: 1_000 },
  );
});

test("an integer that JavaScript would round keeps its digits", () => {
  for (const form of ["http://h?id=9007199254740993", '{"conn_type": "http", "extra": {"id": 9007199254740993}}']) {
    expect(parseConnection("c", form).extra).toEqual({ id: "9007199254740993" });
  }
});

test("an @ may stand in the value of an extra, and in a path with no host", () => {
  expect(parseConnection("c", "smtp://mail.test:25?from_email=me@corp.test").extra).toEqual({
    from_email: "me@corp.test",
  });
  expect(parseConnection("c", "sqlite:////home/me@corp/app.db").schema).toBe("/home/me@corp/app.db");
});

test.each([
  ["postgres://me:hunter%ff2@db", "not UTF-8"],
  ["postgres://me:12#hunter2@db", "an @ after its host"],
  ["postgres://db:65536", "port"],
  ['{"conn_type": "http", "host": "https://me:hunter2@api.test"}', "its host holds a password"],
  ['{"conn_type": "http", "hunter2": 1}', "its fields can only be"],
])("%s is refused", (given, message) => {
  expect(() => parseConnection("c", given)).toThrow(message);
  expect(() => parseConnection("c", given)).not.toThrow("hunter");
});
