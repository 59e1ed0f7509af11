import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { queryOnce, startPostgres } from "../../test/support/servers.ts";
import { Certificates, enablePostgresTls } from "../../test/support/tls.ts";
import { openStore } from "./database.ts";

const postgres = await startPostgres();
const certificates = new Certificates();
afterAll(() => postgres.stop().then(() => certificates[Symbol.dispose]()));

const [ca, otherCa] = [certificates.make("ca"), certificates.make("other")];
await queryOnce(postgres.url, "CREATE ROLE scram LOGIN PASSWORD 'hunter2'; CREATE ROLE plain LOGIN PASSWORD 'hunter2'");
const [{ hba_file: rules }] = await queryOnce(postgres.url, "SHOW hba_file");
writeFileSync(rules, `host all scram all scram-sha-256\nhost all plain all password\n${readFileSync(rules, "utf8")}`);
await enablePostgresTls(postgres.url, certificates.make("localhost", "DNS:localhost", ca));

/** The certificate is for `localhost`, so at 127.0.0.1 it has the wrong name. */
async function connect(host, query, user = "postgres") {
  const url = `${postgres.url.replace("postgres@127.0.0.1", `${user}:hunter2@${host}`)}?${query}`;
  try {
    const { pool, close } = await openStore({ url, onlyReads: true }, () => {});
    const { rows } = await pool.query("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()").finally(close);
    return rows[0].ssl ? "encrypted" : "in the clear";
  } catch (error) {
    return error.message;
  }
}

const UNKNOWN = /unable to verify|self-signed/;
test.each([
  ["127.0.0.1", "sslmode=verify-ca&sslrootcert=CA", /^encrypted/],
  ["127.0.0.1", "sslmode=verify-ca&sslrootcert=OTHER", UNKNOWN],
  ["127.0.0.1", "sslmode=verify-full&sslrootcert=CA", /does not match.*sslmode=verify-ca/],
  ["localhost", "sslmode=verify-full&sslrootcert=CA", /^encrypted/],
  ["localhost", "sslmode=verify-ca", UNKNOWN],
  ["localhost", "sslmode=require", UNKNOWN],
  ["localhost", "sslmode=prefer", UNKNOWN],
  ["localhost", "ssl=true", UNKNOWN],
  ["localhost", "sslrootcert=system", UNKNOWN],
  ["localhost", "sslmode=require&uselibpqcompat=true", /^encrypted/],
  ["localhost", "sslmode=no-verify", /^encrypted/],
  ["localhost", "sslmode=disable&sslrootcert=CA", /^in the clear/],
  ["localhost", "sslmode=verify-ca&sslrootcert=system", /needs sslmode=verify-full/],
  ["localhost", "sslmode=verify", /sslmode must be one of/],
])("at %s, %s: %s", async (host, query, outcome) => {
  const files = query.replace("=CA", `=${ca.cert}`).replace("=OTHER", `=${otherCa.cert}`);
  expect(await connect(host, files)).toMatch(outcome);
});

test("sslrootcert=system trusts the system's authorities, and checks the name", async () => {
  vi.stubEnv("SSL_CERT_FILE", ca.cert);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await connect("localhost", "sslrootcert=system")).toBe("encrypted");
  expect(await connect("127.0.0.1", "sslrootcert=system")).toContain("does not match");
});

test("channel_binding=require logs in only with a bound channel", async () => {
  const query = `sslmode=require&channel_binding=require&sslrootcert=${ca.cert}`;
  const others = "pgbouncer=true&connect_timeout=15&target_session_attrs=read-write";
  expect(await connect("localhost", `${query}&${others}`, "scram")).toBe("encrypted");
  const refusal = "does not offer channel binding";
  expect(await connect("localhost", query, "plain")).toContain(refusal);
  expect(await connect("localhost", query, "postgres")).toContain(refusal);
  expect(await connect("localhost", "channel_binding=require", "scram")).toContain(refusal);
});
