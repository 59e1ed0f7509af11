import { readFile, writeFile } from "node:fs/promises";
import { Signer } from "@aws-sdk/rds-signer";
import { parseConnection } from "@zonda/core/secrets";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { sql } from "zonda";
import { connectionTester } from "../../cli/src/connection-test/tester.ts";
import { startMariaDb } from "../support/mariadb.ts";
import { startPostgres } from "../support/servers.ts";
import { Certificates, enablePostgresTls } from "../support/tls.ts";
import { raw, runTask, useDatabase } from "./harness.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";

const certificates = new Certificates();
afterAll(() => certificates[Symbol.dispose]());
const postgres = useDatabase(startPostgres);
const mariadb = useDatabase(() => startMariaDb());

const as = (url: string, login: string, query: string) => url.replace(/\/\/[^@]*@/, `//${login}@`) + `?${query}`;
const whoAmI = (db: string, others = {}) =>
  runTask({ db, ...others }, sql<{ me: string }>("db", "select current_user as me")).then(([row]) => row?.me);

beforeAll(async () => {
  await postgres.run(`create user scram password 'pw'; create user clear password 'pw'; create user rds;
    set password_encryption = md5; create user hashed password 'pw'`);
  const [{ hba_file: file }] = await postgres.run("show hba_file");
  const methods = { scram: "scram-sha-256", clear: "password", hashed: "md5", rds: "password" };
  const rules = Object.entries(methods).map(([user, method]) => `host all ${user} 127.0.0.1/32 ${method}\n`);
  await writeFile(file, rules.join("") + (await readFile(file, "utf8")));
  await enablePostgresTls(postgres.url, certificates.make("own"));
});

test("channel_binding=require logs in by SCRAM over TLS, and in no other way", async () => {
  const required = "sslmode=require&channel_binding=require";
  expect(await whoAmI(as(postgres.url, "scram:pw", required))).toBe("scram");
  await expect(whoAmI(as(postgres.url, "scram:wrong", required))).rejects.toThrow("password authentication failed");
  for (const [login, mode] of [
    ["scram", "disable"],
    ["clear", "require"],
    ["hashed", "require"],
    ["postgres", "require"],
  ]) {
    const db = as(postgres.url, `${login}:pw`, `sslmode=${mode}&channel_binding=`);
    await expect(whoAmI(`${db}require`)).rejects.toThrow("does not offer the channel binding");
    expect(await whoAmI(`${db}prefer`)).toBe(login);
  }
});

test("libpq's other settings are obeyed, or refused by name", async () => {
  const get = (query: string) => whoAmI(`${postgres.url}?${query}`);
  expect(await get("target_session_attrs=read-write&gssencmode=disable&ssl_min_protocol_version=TLSv1.3")).toBe(
    "postgres",
  );
  const readOnly = `options=${encodeURIComponent("-c default_transaction_read_only=on")}`;
  await expect(get(`target_session_attrs=read-write&${readOnly}`)).rejects.toThrow("The server is not read-write");
  await expect(get("target_session_attrs=standby")).rejects.toThrow("The server is not standby");
  await expect(get("gssencmode=require")).rejects.toThrow(/"gssencmode".*Kerberos/);
  await expect(get("iam=true&redshift=true")).rejects.toThrow(/"redshift".*RDS and Aurora/);
  await expect(get("iam=true&azure_conn_id=azure")).rejects.toThrow(/"azure_conn_id".*Entra ID/);
  await expect(get("dbname=other")).rejects.toThrow('another in the extra "dbname"');
});

describe("iam", () => {
  const aws = "aws://key-id:key-secret@?region_name=eu-west-1";
  afterEach(() => void vi.useRealTimers().unstubAllEnvs());

  /** These servers can't check a token, so with the clock stopped it is made their user's password. */
  function tokenFor(url: string): Promise<string> {
    vi.useFakeTimers({ toFake: ["Date"] });
    const credentials = { accessKeyId: "key-id", secretAccessKey: "key-secret" };
    const place = { hostname: "127.0.0.1", port: Number(new URL(url).port), username: "rds" };
    return new Signer({ ...place, credentials, region: "eu-west-1" }).getAuthToken();
  }

  test("PostgreSQL is given a token, from the named connection, aws_default or the worker's own keys", async () => {
    await postgres.run(raw(`alter user rds password '${await tokenFor(postgres.url)}'`));
    const db = as(postgres.url, "rds:ignored", "iam=true");
    expect(await whoAmI(db, { aws_default: aws })).toBe("rds");
    expect(await whoAmI(`${db}&aws_conn_id=own`, { own: aws })).toBe("rds");
    await expect(whoAmI(db, { aws_default: aws.replace("key-secret", "other") })).rejects.toThrow(
      "authentication failed",
    );
    vi.stubEnv("AWS_ACCESS_KEY_ID", "key-id").stubEnv("AWS_SECRET_ACCESS_KEY", "key-secret");
    vi.stubEnv("AWS_REGION", "eu-west-1").stubEnv("AWS_PROFILE", undefined).stubEnv("AWS_SESSION_TOKEN", undefined);
    expect(await whoAmI(db)).toBe("rds");
    await expect(whoAmI(`${db}&aws_conn_id=own`)).rejects.toThrow('"own", and there is no such connection');
  });

  test("MySQL is given one too", async () => {
    await mariadb.run(raw(`create user rds@'127.0.0.1' identified by '${await tokenFor(mariadb.url)}'`));
    const db = `mysql://rds@127.0.0.1:${new URL(mariadb.url).port}?iam=true`;
    expect(await whoAmI(db, { aws_default: aws })).toBe("rds@127.0.0.1");
  });

  test("a test of the connection reads the aws connection that it names", async () => {
    const db = parseConnection("db", `${postgres.url}?iam=true&aws_conn_id=own`);
    const tryWith = (stored) => connectionTester(process.env)("db", async (id) => stored[id]);
    expect(await tryWith({ db, own: parseConnection("own", aws) })).toEqual({ ok: true, message: "It works." });
    expect((await tryWith({ db })).message).toContain('"own", and there is no such connection');
  });
});
