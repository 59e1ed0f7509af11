import { afterAll, beforeAll, expect, test } from "vitest";
import { sql } from "zonda";
import { startMariaDb } from "../support/mariadb.ts";
import { startPostgres } from "../support/servers.ts";
import { Certificates, enablePostgresTls } from "../support/tls.ts";
import { runTask, useDatabase } from "./harness.ts";

const certificates = new Certificates();
afterAll(() => certificates[Symbol.dispose]());

const [own, stranger] = [certificates.make("own"), certificates.make("stranger")];
const mariadb = useDatabase(() => startMariaDb(`--ssl-cert=${own.cert}`, `--ssl-key=${own.key}`));
const postgres = useDatabase(startPostgres);

async function isEncrypted(url: string, host: string, extra: Record<string, string>) {
  const query = url.startsWith("postgres")
    ? "select count(*) as n from pg_stat_ssl where ssl and pid = pg_backend_pid()"
    : "select count(*) as n from information_schema.session_status where variable_name = 'ssl_cipher' and variable_value <> ''";
  const db = `${url.replace("127.0.0.1", host)}?${new URLSearchParams(extra).toString()}`;
  return runTask({ db }, sql<{ n: number }>("db", query)).then(([row]) => row?.n === 1);
}

beforeAll(() => enablePostgresTls(postgres.url, own));

test.for([
  { db: postgres, mode: "sslmode", ca: "sslrootcert", modes: ["disable", "require", "verify-ca", "verify-full"] },
  { db: mariadb, mode: "ssl_mode", ca: "ssl_ca", modes: ["DISABLED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY"] },
] as const)("$mode decides what is encrypted and what is checked", async ({ db, mode, ca, modes }) => {
  const [disable, require, verifyCa, verifyFull] = modes;
  const byAddress = (extra: Record<string, string>) => isEncrypted(db.url, "127.0.0.1", extra);
  expect(await byAddress({})).toBe(true);
  expect(await byAddress({ [mode]: disable })).toBe(false);
  expect(await byAddress({ [mode]: require })).toBe(true);
  expect(await byAddress({ [mode]: verifyCa, [ca]: own.cert })).toBe(true);
  expect(await isEncrypted(db.url, "localhost", { [mode]: verifyFull, [ca]: own.cert })).toBe(true);
  await expect(byAddress({ [mode]: verifyFull, [ca]: own.cert })).rejects.toThrow(/does not match|only by its name/);
  await expect(isEncrypted(db.url, "localhost", { [mode]: verifyFull })).rejects.toThrow(/self-signed/);
  await expect(byAddress({ [ca]: stranger.cert })).rejects.toThrow(/self-signed/);
});

// The resolver reads this as 127.0.0.1, but Zonda does not know it for this machine.
const REMOTE = "127.1";

test.for([
  { db: postgres, mode: "sslmode", ca: "sslrootcert", unchecked: ["prefer", "require"] },
  { db: mariadb, mode: "ssl_mode", ca: "ssl_ca", unchecked: ["PREFERRED", "REQUIRED"] },
])("with no $mode, a server on another machine must prove who it is", async ({ db, mode, ca, unchecked }) => {
  await expect(isEncrypted(db.url, REMOTE, {})).rejects.toThrow(new RegExp(`self-signed.*"${ca}".*"${mode}"`));
  await expect(isEncrypted(db.url, REMOTE, { [ca]: stranger.cert })).rejects.toThrow(/self-signed/);
  expect(await isEncrypted(db.url, REMOTE, { [ca]: own.cert })).toBe(true);
  for (const each of unchecked) expect(await isEncrypted(db.url, REMOTE, { [mode]: each })).toBe(true);
});

test("MySQL's TLS may be spelled as mysql-connector-python does", async () => {
  const connect = (extra: Record<string, string>) => isEncrypted(mariadb.url, "127.0.0.1", extra);
  expect(await connect({ ssl_disabled: "true" })).toBe(false);
  expect(await connect({ ssl_verify_cert: "true", ssl_ca: own.cert })).toBe(true);
  await expect(connect({ ssl_verify_identity: "true", ssl_ca: own.cert })).rejects.toThrow("only by its name");
});
