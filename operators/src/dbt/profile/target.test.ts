import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { targetOf } from "./target.ts";

async function target(type: string, extra = {}, rest = {}) {
  const folder = mkdtempSync(join(tmpdir(), "zonda-dbt-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const masked: unknown[] = [];
  const secret = async (value) => (masked.push(value), value);
  const connection = {
    id: "w",
    type,
    host: "db.example.com",
    login: "me",
    password: "pw",
    schema: "shop",
    extra,
    ...rest,
  };
  const made = await targetOf(connection, {
    folder,
    secret,
    find: async () => undefined,
    signal: new AbortController().signal,
  });
  return { ...made, masked: masked.flat() };
}

test("a remote PostgreSQL is verified unless the connection says otherwise", async () => {
  const { fields } = await target("postgres");
  expect(fields).toMatchObject({
    type: "postgres",
    port: 5432,
    database: "shop",
    password: "pw",
    sslmode: "verify-full",
  });
  expect(readFileSync(fields.sslrootcert as string, "utf8")).toContain("BEGIN CERTIFICATE");
  expect((await target("postgres", { sslrootcert: "ca.pem" })).fields).toMatchObject({
    sslmode: "verify-ca",
    sslrootcert: resolve("ca.pem"),
  });
  expect((await target("postgres", { sslmode: "require" })).fields).toMatchObject({
    sslmode: "require",
    sslrootcert: undefined,
  });
  expect((await target("postgres", {}, { host: "localhost" })).fields.sslmode).toBe("prefer");
  expect((await target("postgres", { channel_binding: "require" })).env).toEqual({ PGCHANNELBINDING: "require" });
});

test("Snowflake's key is decrypted and masked", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const content = privateKey.export({ type: "pkcs8", format: "pem", cipher: "aes-128-cbc", passphrase: "pw" });
  const { fields, masked } = await target(
    "snowflake",
    { account: "a", region: "eu-west-1", private_key_content: content },
    { host: undefined },
  );
  const plain = privateKey.export({ type: "pkcs8", format: "pem" });
  expect(fields).toMatchObject({
    account: "a.eu-west-1",
    user: "me",
    schema: "shop",
    private_key: plain,
    password: undefined,
  });
  expect(masked).toContain(plain);
});

test.for([
  [
    "trino",
    { catalog: "lake" },
    { method: "ldap", http_scheme: "https", cert: true, port: 443, database: "lake", schema: "shop" },
  ],
  ["trino", { auth: "jwt", jwt__token: "t" }, { method: "jwt", jwt_token: "t" }],
  ["mssql", {}, { type: "sqlserver", port: 1433, database: "shop", encrypt: true, trust_cert: false }],
  ["oracle", { service_name: "s" }, { protocol: "tcps", service: "s", schema: "shop" }],
] as const)("%s with %j", async ([type, extra, fields]) => {
  expect((await target(type, extra)).fields).toMatchObject(fields);
});

test.for([
  ["postgres", { sslmod: "require" }, '"sslmod"'],
  ["postgres", { sslpassword: "x" }, "dbt does not take"],
  ["snowflake", { account: "a", session_parameters: { A: 1 } }, "dbt has no such setting"],
  ["mssql", { ca_file: "ca.pem" }, "dbt has no such setting"],
  ["mysql", {}, "give the whole target as profile"],
] as const)("%s with %j is refused", async ([type, extra, message]) => {
  await expect(target(type, extra)).rejects.toThrow(message);
});
