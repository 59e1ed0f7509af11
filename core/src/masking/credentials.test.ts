import { expect, test } from "vitest";
import { encode } from "../values/codec.ts";
import { credentialsIn } from "./credentials.ts";

const found = (value: unknown) => credentialsIn(encode(value, "The value"));
const LONG = "eyJhbGciOiJIUzI1NiJ9.e30";

test.each([
  "access_token",
  "refreshToken",
  "id_token",
  "token",
  "client_secret",
  "dbPassword",
  "SecretAccessKey",
  "x-api-key",
])("%s holds a credential", (name) => expect(found({ body: { [name]: LONG, user: "ada" } })).toEqual([LONG]));

test.each(["nextPageToken", "continuation_token", "grid_token", "tokens", "token_type", "key", "password_changed_at"])(
  "%s is data",
  (name) => expect(found({ [name]: LONG, password: "hunter2" })).toEqual(["hunter2"]),
);

test("rows, short tokens and what is not text are data", () => {
  expect(found({ rows: [{ password: LONG }], token: "USDC", secret: true })).toEqual([]);
});
