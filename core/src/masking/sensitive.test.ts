import { expect, test } from "vitest";
import { looksSecret, looksSecretAsSetting } from "./sensitive.ts";

test.each([
  "password",
  "PGPASSWORD",
  "db_password_prod",
  "passWord",
  "X-Api-Key",
  "apiKey",
  "APIKey",
  "apikey2",
  "authtoken",
  "access_tokens",
  "clientSecret",
  "aws_secret_access_key",
  "credentials",
  "webhookUrl",
  "keyfile_dict",
])("%s looks secret", (name) => {
  expect(looksSecret(name)).toBe(true);
});

test.each(["tokenizer", "max_tokens", "secretary", "passwordless", "cookiecutter", "proxying", "keyboard", "bypass"])(
  "%s does not, since only a part of a word is telling",
  (name) => {
    expect(looksSecretAsSetting(name)).toBe(false);
  },
);

test.each(["stripe_key", "db_pass", "X-Auth", "signingKey"])(
  "%s looks secret among settings, and not in data",
  (name) => {
    expect([looksSecretAsSetting(name), looksSecret(name)]).toEqual([true, false]);
  },
);
