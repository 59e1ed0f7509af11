import { Redis } from "ioredis";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dagFile } from "../support/cli.ts";
import { freePort, startPostgres, startRedis } from "../support/servers.ts";
import { Certificates, enablePostgresTls } from "../support/tls.ts";
import { Installation } from "./installation.ts";

const certificates = new Certificates();
const [postgres, redis, redisPort] = await Promise.all([startPostgres(), startRedis(), freePort()]);
afterAll(async () => {
  await admin.end();
  await Promise.all([postgres.stop(), redis.stop()]);
  certificates[Symbol.dispose]();
});

const ca = certificates.make("ca");
const { cert, key } = certificates.make("localhost", "DNS:localhost", ca);

const admin = new pg.Client(postgres.url);
beforeAll(async () => {
  const cache = new Redis(redis.url);
  const tls = {
    "tls-cert-file": cert,
    "tls-key-file": key,
    "tls-auth-clients": "no",
    "tls-port": redisPort,
    requirepass: "hunter2",
  };
  await cache.call("config", "set", ...Object.entries(tls).flat()).finally(() => cache.disconnect());

  await admin.connect();
  await enablePostgresTls(postgres.url, { cert, key });
});

const database = (host, query) =>
  `${postgres.url.replace("postgres@127.0.0.1", `postgres:hunter2@${host}`)}?${new URLSearchParams(query).toString()}`;
const VERIFIED = {
  ZONDA_DATABASE_URL: database("localhost", { sslmode: "require", sslrootcert: ca.cert }),
  ZONDA_REDIS_URL: `rediss://:hunter2@localhost:${redisPort}`,
  NODE_EXTRA_CA_CERTS: ca.cert,
};

test("a run goes through PostgreSQL and Redis over TLS, with a private CA", async () => {
  await using site = await Installation.create(VERIFIED);
  await site.machine.write({ "dags/a.ts": dagFile("a", `d.task("t", () => 1);`) });
  const [server] = await Promise.all([site.server("--dags", "dags"), site.worker()]);
  expect(await (await site.connect(server).trigger("a")).wait()).toMatchObject({ state: "success" });
  const { rows } = await admin.query(
    "select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid) where application_name = 'zonda'",
  );
  expect(rows).toEqual([{ ssl: true }]);
  expect(await server.zonda.stop()).toMatchObject({ code: 0, stderr: "" });
});

const UNKNOWN_CA = "(unable to verify|self-signed)";
test.each([
  [
    `PostgreSQL.*${UNKNOWN_CA}`,
    { ZONDA_DATABASE_URL: database("localhost", { sslmode: "require" }), NODE_EXTRA_CA_CERTS: undefined },
  ],
  ["PostgreSQL.*does not match", { ZONDA_DATABASE_URL: database("127.0.0.1", { sslrootcert: ca.cert }) }],
  // The resolver reads 127.1 as 127.0.0.1, but Zonda does not know it for this machine.
  ["PostgreSQL.*does not match.*sslmode=no-verify", { ZONDA_DATABASE_URL: database("127.1", {}) }],
  ["nowhere.crt", { ZONDA_DATABASE_URL: database("localhost", { sslrootcert: "nowhere.crt" }) }],
  [`Redis.*${UNKNOWN_CA}`, { NODE_EXTRA_CA_CERTS: undefined }],
  ["Redis.*does not match", { ZONDA_REDIS_URL: `rediss://:hunter2@127.0.0.1:${redisPort}` }],
  ["Redis.*WRONGPASS", { ZONDA_REDIS_URL: `rediss://:hunter2x@localhost:${redisPort}` }],
])("a server does not start: %s", async (reason, settings) => {
  await using site = await Installation.create({ ...VERIFIED, ...settings });
  const zonda = site.machine.start("server", "--port", "0");
  await zonda.prints(/^error: .*\n|Zonda is ready/m);
  expect(zonda.output).toMatch(new RegExp(`^error: .*${reason}`, "m"));
  expect((await zonda.exited).code).toBe(1);
  expect(zonda.output).not.toContain("hunter2");
});
