import { generateKeyPairSync } from "node:crypto";
import { existsSync } from "node:fs";
import { parseConnection } from "@zonda/core/secrets";
import { expect, test } from "vitest";
import { ident, jinja, sql, type Text, text, transfer } from "zonda";
import { snowflake } from "zonda/snowflake";
import { proxyServer } from "../operators/proxy-server.ts";
import { sendJson, webServer } from "../operators/web-server.ts";
import { newSqlite, type Overrides, runTask } from "../sql/harness.ts";
import { startSnowflakeStandIn } from "./snowflake-stand-in.ts";

// The driver sets this too. No fault in it may let a test ask a cloud's metadata service.
process.env.SNOWFLAKE_DISABLE_PLATFORM_DETECTION = "true";
process.env.TZ = "Pacific/Kiritimati";

const drivers = [snowflake];
const run = (db: string, query: string | Text, overrides?: Overrides) =>
  runTask({ db }, sql("db", query, { drivers }), overrides);
const sent = (server: { statements: { sqlText: string }[] }) => server.statements.slice(2).map((each) => each.sqlText);
const N = { name: "N", type: "fixed", scale: 0 };

test("a script is split and committed, with no telemetry and no log file", async () => {
  await using server = await startSnowflakeStandIn();
  const script = [
    "insert into t values ('a\\';b')",
    "execute immediate $$ begin x; end $$",
    "begin delete from t; end",
  ];
  await run(server.connection({ database: "d", warehouse: "w", role: "r" }), `${script.join("; // it's;\n")};`);
  expect(sent(server)).toEqual([...script, "COMMIT", "ROLLBACK"]);
  expect(server.statements[1]?.sqlText).toMatch(/AUTOCOMMIT = FALSE/);
  expect(server.logins).toMatchObject([
    {
      LOGIN_NAME: "loader",
      PASSWORD: "secret",
      databaseName: "d",
      schemaName: "public",
      warehouse: "w",
      roleName: "r",
    },
  ]);
  expect(server.logins[0]?.CLIENT_ENVIRONMENT).toMatchObject({ PLATFORM: ["disabled"] });
  expect(new Set(server.paths)).toEqual(
    new Set(["/session/v1/login-request", "/queries/v1/query-request", "/session"]),
  );
  expect(existsSync("snowflake.log")).toBe(false);
});

test("values are bound, and names are quoted", async () => {
  await using server = await startSnowflakeStandIn();
  const values = [2n ** 70n, Buffer.from([0, 255]), new Date("2024-12-31T23:59:59.050Z"), -Infinity, 0.5, true, null];
  const query = text`insert into ${ident('raw.Mixed"?')} values ('?', /* ? */ 'a\t${"'; --"}', ${values})`;
  expect(await run(server.connection(), query)).toEqual([]);
  const { sqlText, bindings = {} } = server.statements[2] ?? {};
  expect(sqlText).toBe(
    `insert into "RAW"."Mixed""?" values ('?', /* ? */ ? , CAST(? AS NUMBER(38, 0)), CAST(? AS BINARY), CAST(? AS TIMESTAMP_NTZ), CAST(? AS DOUBLE), ?, ?, ?)`,
  );
  expect(Object.values(bindings)).toEqual([
    ...["a\t'; --", String(2n ** 70n), "00ff", "2024-12-31 23:59:59.05", "-inf"].map((value) => ({
      type: "TEXT",
      value,
    })),
    { type: "REAL", value: "0.5" },
    { type: "BOOLEAN", value: "true" },
    { type: "TEXT", value: null },
  ]);
});

test("values are read exactly", async () => {
  const cases = [
    ["fixed", 0, "99999999999999999999999999999999999999", 10n ** 38n - 1n],
    ["fixed", 0, "-7", -7],
    ["fixed", 10, "1234567890123.0000000010", "1234567890123.0000000010"],
    ["real", null, "-inf", -Infinity],
    ["text", null, "NULL", "NULL"],
    ["boolean", null, "1", true],
    ["binary", null, "00FF", Buffer.from([0, 255])],
    ["date", null, "-1", "1969-12-31"],
    ["time", 9, "3600.000000010", "01:00:00.00000001"],
    ["timestamp_ntz", 9, "-0.000000001", "1969-12-31 23:59:59.999999999"],
    ["timestamp_ltz", 3, "86400.000", "1970-01-02T00:00:00Z"],
    ["timestamp_tz", 9, "1.123456789 1980", "1970-01-01T09:00:01.123456789+09:00"],
    ["variant", null, '{"a": 12345678901234567890}', '{"a": 12345678901234567890}'],
    ["array", null, "[12345678901234567890]", "[12345678901234567890]"],
  ] as const;
  const columns = cases.map(([type, scale], index) => ({ name: `C${index}`, type, scale }));
  const rows = [cases.map((each) => each[2]), cases.map(() => null)];
  await using server = await startSnowflakeStandIn((query) => (query === "select 1" ? { columns, rows } : undefined));
  const read = await run(server.connection(), "select 1");
  expect(read.map((row) => Object.values(row))).toEqual([cases.map((each) => each[3]), cases.map(() => null)]);
});

test("chunks are fetched only as rows are taken, and none is lost", async () => {
  const chunks = Array.from({ length: 20 }, (_, chunk) =>
    Array.from({ length: 900 }, (_, n) => [`${chunk * 900 + n}`]),
  );
  await using server = await startSnowflakeStandIn((query) =>
    query === "select" ? { columns: [N], chunks } : undefined,
  );
  const session = await snowflake.connect(parseConnection("db", server.connection()), new AbortController().signal);
  const taken = [];
  for await (const { rows } of session.run("select", [])) {
    if (taken.length === 0) expect(server.paths).not.toContain("/chunks/6");
    taken.push(...rows.flat());
  }
  await session.close();
  expect(taken).toEqual(chunks.flat(2).map(Number));
});

test("a transfer deletes and inserts in one transaction", async () => {
  await using source = await newSqlite();
  await using server = await startSnowflakeStandIn((query) =>
    query.startsWith("SELECT") ? { columns: [N] } : undefined,
  );
  const load = (query: string, before: string) =>
    runTask(
      { a: source.url, b: server.connection() },
      transfer({ from: "a", to: "b", table: "t", query, before, drivers }),
    );
  expect(await load("select 1 as n union select 2", "delete from t")).toBe(2);
  expect(sent(server).slice(3)).toEqual(['INSERT INTO "T" ("N") VALUES (?),(?)', "COMMIT", "ROLLBACK"]);
  await expect(load("select 1.5 as n", "delete from t")).rejects.toThrow(/keeps 0 digits/);
  await expect(load("select 1 as n", "drop table t")).rejects.toThrow(/Snowflake commits at this statement/);
});

test("a failure rolls back", async () => {
  await using server = await startSnowflakeStandIn((query) =>
    query === "select x" ? { error: "invalid X" } : undefined,
  );
  await expect(run(server.connection(), "delete from t; select x")).rejects.toThrow(/Statement 2 of 2.*invalid X/);
  expect(sent(server)).toEqual(["delete from t", "select x", "ROLLBACK"]);
});

test("a template's names are in capitals, and none is made in a stage's path", async () => {
  await using server = await startSnowflakeStandIn();
  await run(server.connection(), jinja("copy into {{ t }} from @{{ t }}/day/", { t: "Orders" }));
  expect(sent(server)[0]).toBe('copy into "ORDERS" from @Orders/day/');
  const inPath = jinja("copy into t from @s/region={{ r }}/", { r: "eu" });
  await expect(run(server.connection(), inPath)).rejects.toThrow("no value can be bound");
});

test("a transfer refuses an identity column, whose sequence it could not move", async () => {
  const described = ["name", "type", "kind", "null?", "default"].map((name) => ({ name, type: "text" }));
  await using server = await startSnowflakeStandIn((query) =>
    query.startsWith("DESCRIBE")
      ? { columns: described, rows: [["N", "NUMBER(38,0)", "COLUMN", "Y", "IDENTITY START 1 INCREMENT 1 ORDER"]] }
      : { columns: [N] },
  );
  await using source = await newSqlite();
  const copy = transfer({ from: "from", query: "select 7 as n", to: "to", table: "t", drivers });
  await expect(runTask({ from: source.url, to: server.connection() }, copy)).rejects.toThrow(/"N" is an identity/);
});

test("a cancel stops the statement on the server, and rolls back", async () => {
  const cancel = new AbortController();
  await using server = await startSnowflakeStandIn((query) => {
    if (query !== "call slow()") return undefined;
    cancel.abort(new Error("Cancelled by the test"));
    return { hangs: true };
  });
  await expect(run(server.connection(), "call slow()", { signal: cancel.signal })).rejects.toThrow(/by the test/);
  await expect.poll(() => server.paths).toContain("/queries/v1/abort-request");
  await expect.poll(() => sent(server)).toEqual(["call slow()", "ROLLBACK"]);
});

test("a key signs in with its passphrase, and a faulty connection is named", async () => {
  await using server = await startSnowflakeStandIn();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const pem = privateKey.export({ type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase: "secret" });
  const key = { private_key_content: Buffer.from(pem).toString("base64") };
  await run(server.connection(key), "use role r");
  expect(server.logins).toMatchObject([{ AUTHENTICATOR: "SNOWFLAKE_JWT", TOKEN: expect.any(String) }]);
  expect(JSON.stringify(server.logins)).not.toContain("secret");
  await expect(run(server.connection(key, "other"), "select 1")).rejects.toThrow(/private key can't be read/);
  await expect(run(server.connection({}, "wrong"), "select 1")).rejects.toThrow(/Can't connect.*Incorrect username/);
  await expect(run(server.connection({ authenticator: "nonsense" }), "select 1")).rejects.toThrow(/must be one of/);
});

test("keep-alive and session parameters reach the server, unless values depend on them", async () => {
  await using server = await startSnowflakeStandIn();
  const session_parameters = { query_tag: "it's \\", STATEMENT_TIMEOUT_IN_SECONDS: 60, TIMEZONE: "UTC" };
  const form = { insecure_mode: false, proxy_port: null, client_request_mfa_token: true };
  await run(server.connection({ ...form, client_session_keep_alive: true, session_parameters }), "use role r");
  expect(server.logins).toMatchObject([{ SESSION_PARAMETERS: { CLIENT_SESSION_KEEP_ALIVE: true } }]);
  expect(server.statements[0]?.sqlText).toContain(
    "SET QUERY_TAG = 'it''s \\\\', STATEMENT_TIMEOUT_IN_SECONDS = 60, TIMEZONE = 'UTC'",
  );
  for (const [extra, message] of [
    [{ session_parameters: { timezone: "Asia/Tokyo" } }, /"session_parameters.timezone", which Zonda keeps at 'UTC'/],
    [{ session_parameters: { "a = 1, b": 2 } }, /not a name with one value/],
    [{ ocsp_fail_open: false }, /"ocsp_fail_open".*revoked/],
  ]) {
    await expect(run(server.connection(extra), "use role r")).rejects.toThrow(message);
  }
  expect(server.logins).toHaveLength(1);
});

test.for([
  [{ refresh_token: "r" }, { grant_type: "refresh_token", refresh_token: "r" }],
  [
    { authenticator: "oauth", grant_type: "client_credentials", scope: "s" },
    { grant_type: "client_credentials", scope: "s" },
  ],
  [
    { authenticator: "oauth", grant_type: "password", oauth_username: "u", oauth_password: "p" },
    { grant_type: "password", username: "u", password: "p" },
  ],
])("with %j a token is asked for, and signs in", async ([extra, form]) => {
  await using server = await startSnowflakeStandIn();
  const { url, received } = await webServer((response) => sendJson(response, '{"access_token": "fresh"}'));
  await run(server.connection({ ...extra, token_endpoint: url }), "use role r");
  expect(Object.fromEntries(new URLSearchParams(received[0].body))).toEqual(form);
  expect(received[0].headers.authorization).toBe(`Basic ${btoa("loader:secret")}`);
  expect(server.logins).toMatchObject([{ AUTHENTICATOR: "OAUTH", TOKEN: "fresh" }]);
  expect(JSON.stringify(server.logins)).not.toMatch(/secret|loader/);
});

test("a connection's proxy is used", async () => {
  await using server = await startSnowflakeStandIn();
  const { url, asked } = await proxyServer();
  const proxy = { proxy_host: "127.0.0.1", proxy_port: new URL(url).port, proxy_user: "ada", proxy_password: "p@ss" };
  // The client has a proxy for https alone, which the stand-in does not speak.
  const [db, cancel] = [server.connection({ ...proxy, protocol: "https" }), new AbortController()];
  const running = run(db, "use role r", { signal: cancel.signal }).catch(() => {});
  await expect.poll(() => asked).toContain(`CONNECT 127.0.0.1:${JSON.parse(db).extra.port}`);
  cancel.abort();
  await running;
});
