import { expect, test } from "vitest";
import { Masker } from "../masking/masker.ts";
import { nextVariable, secretsOfVariable, unflaggedSecrecy, writtenByTask } from "./variable.ts";

const CONFIG = '{"host": "db.test", "all": [{"apiKey": "k-1234", "pin_token": 12345678901234567890}]}';

test.each([
  ["stripe_key", "sk_1234", true, "key"],
  ["db_pass", "hunter2", true, "key"],
  ["Stripe-API-Key", "", true, "key"],
  ["max_tokens", "4096", false, "key"],
  ["tokenizer", "english", false, "key"],
  ["file", '{"key": "orders.csv", "max_tokens": 4096, "use_token": true}', false, "key"],
  ["query", "select * from users where token = :token", false, "key"],
  ["config", CONFIG, true, "value"],
  ["config", '{"host": "db.test", "password": "hunter2",}', true, "value"],
  ["config", "host: db.test\npassword: hunter2", true, "value"],
  ["odbc", "Server=db.test; Pwd=hunter2", true, "value"],
  ["database_url", "postgres://etl:hunter2@db.test/app", true, "value"],
  ["alerts", "https://hooks.slack.com/services/T0001/B0002/Xy7Zq9Lm3Np5", true, "value"],
])("a new %s of %j has the flag %s, by its %s", (key, value, secret, chosenBy) => {
  expect(nextVariable(key, { value })).toEqual({ value, secret, chosenBy });
});

test("a flag stays through a change of value, unless a password comes into one that was not declared plain", () => {
  const after = (key: string, first: object, value: string) =>
    nextVariable(key, { value }, nextVariable(key, { value: "first", ...first })).secret;
  expect(after("a", { secret: true }, "b")).toBe(true);
  expect(after("a", { value: CONFIG }, "{ oops")).toBe(true);
  expect(after("page_token", { secret: false }, CONFIG)).toBe(false);
  expect(after("a", {}, CONFIG)).toBe(true);
});

test("logs mask all of a secret, or only the passwords that made it one", () => {
  const masked = (key: string, given: object) => secretsOfVariable(nextVariable(key, { value: CONFIG, ...given }));
  expect(masked("config", {})).toEqual(["k-1234", "12345678901234567890"]);
  expect(masked("config", { secret: true })).toEqual([CONFIG, "db.test", "k-1234", "12345678901234567890"]);
  expect(masked("api_key", { secret: false })).toEqual([]);
  expect(masked("url", { value: "postgres://etl:p%40ss-word@db.test" })).toEqual(["p%40ss-word", "p@ss-word"]);
  const typo = '{"password": "hunter2", "url": "redis://:hunter3@db.test",}';
  expect(masked("config", { value: typo })).toEqual([typo, "hunter3", "hunter2"]);
});

test.each([
  ["mytokens", "hunter2"],
  ["secretvalue", "hunter2"],
  ["config", '[{"passwordhash": "hunter2"}]'],
  ["config", JSON.stringify({ inner: '{"tokens": ["hunter2"]}' })],
  ["url", "https://api.test/?tokenvalue=hunter2"],
])("%s of %j, which was hidden before there were flags, stays so", (key, value) => {
  expect(secretsOfVariable({ value, ...unflaggedSecrecy(key, { value }) })).toEqual(["hunter2"]);
});

test("a task's own declarations choose for a new Variable, and never make a stored secret plain", () => {
  const masker = new Masker(["hunter2"]);
  masker.addPlain(["page-two"]);
  const plain = writtenByTask("page_token", "page-two", masker);
  expect(plain.secret).toBe(false);
  expect(writtenByTask("page_token", "a hunter2", masker, plain)).toMatchObject({ secret: true, secrets: ["hunter2"] });
  expect(writtenByTask("api_key", "page-two", masker, nextVariable("api_key", { value: "" })).secret).toBe(true);
});

test.each([
  "host=db user=etl password=made-up",
  "-----BEGIN OPENSSH PRIVATE KEY-----\nmade-up\n-----END OPENSSH PRIVATE KEY-----",
])("%j is secret under any key, and its secret is masked by itself too", (value) => {
  const variable = nextVariable("settings", { value });
  expect(variable.secret).toBe(true);
  expect(new Masker(secretsOfVariable(variable)).mask("It is made-up.")).toBe("It is ***.");
});

test.each([`{"user":"etl","password":'hunter2pw'}`, `{"user": "etl", "login": ["a", hunter2pw], "more": "settings"}`])(
  "the error of JSON.parse shows nothing of the secret %s",
  (value) => {
    const masker = new Masker(secretsOfVariable(nextVariable("settings", { value, secret: true })));
    const parse = () => {
      try {
        JSON.parse(value);
      } catch (error) {
        throw new Error(masker.mask(error.message), { cause: error });
      }
    };
    expect(parse).toThrow(/"\*{3}"(\.\.\.)? is not valid JSON/);
  },
);
