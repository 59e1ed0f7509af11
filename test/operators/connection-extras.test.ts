import { parseConnection } from "@zonda/core/secrets";
import { expect, test } from "vitest";
import { connectionExtras } from "../../operators/src/connections/extras.ts";

const NAMES = { read: ["sslmode", "wait", "tls"], harmless: ["cursor"], advice: { role: "Use a profile." } } as const;
const read = (extra: object) =>
  connectionExtras(parseConnection("db", JSON.stringify({ conn_type: "acme", extra })), NAMES);

test.each([
  [{ ssl_mode: "require" }, 'has the extra "ssl_mode", which Zonda does not support. Did you mean "sslmode"?'],
  [{ role: "admin" }, 'has the extra "role", which Zonda does not support. Use a profile.'],
  [{ constructor: 0 }, 'has the extra "constructor", which Zonda does not support. Remove it.'],
  [{ extra__acme__role: "admin" }, 'has the extra "role", which Zonda does not support. Use a profile.'],
])("%j would not be obeyed, and is refused", (extra, reason) => {
  expect(() => read(extra)).toThrow(`The connection "db" ${reason}`);
});

test("what is harmless, or what Airflow's forms store for a field that was left alone, is passed over", () => {
  const unset = { a: "", b: null, c: false, d: "False", e: {}, extra__other__retries: 5 };
  expect(read({ ...unset, cursor: "dict", sslmode: "", extra__acme__sslmode: "require" }).text("sslmode")).toBe(
    "require",
  );
});

test("a value is read from what it spells, and one that spells nothing is refused without being quoted", () => {
  expect(read({ tls: "True" }).flag("tls")).toBe(true);
  expect(read({ wait: "0.5" }).milliseconds("wait")).toBe(500);
  expect(
    read({ tls: '{"ca": "a.pem"}' })
      .within("tls", { read: ["ca"] })
      .text("ca"),
  ).toBe("a.pem");
  expect(() => read({ tls: "yes" }).flag("tls")).toThrow('"tls" that must be one of');
  expect(() => read({ wait: "1m" }).milliseconds("wait")).toThrow("a number of seconds");
  expect(() => read({ tls: { capath: "/etc" } }).within("tls", { read: ["ca"] })).toThrow('"tls.capath"');
  expect(() => read({ tls: "{hunter2" }).fields("tls")).toThrow(/^(?!.*hunter2).*in JSON/);
});
