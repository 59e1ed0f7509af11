import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { parseConnection } from "@zonda/core/secrets";
import { testSqlConnection } from "@zonda/operators/test-databases";
import { expect, onTestFinished, test } from "vitest";
import { snowflake } from "zonda/snowflake";
import { trino } from "zonda/trino";
import { clientConfig } from "../../operators/src/s3/client-config.ts";
import { settingsOf } from "../../operators/src/trino/settings.ts";

const DRIVERS = [snowflake, trino];
const exported = JSON.parse(readFileSync(new URL("../airflow/exports/connections.json", import.meta.url), "utf8"));

/** It takes connections, and never answers. */
async function silentServer() {
  const server = createServer((socket) => void socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { server, port: server.address().port };
}

test.for(["postgres", "mysql", "sqlite", "snowflake", "trino"])(
  "a %s connection refuses an extra that it would not obey",
  async (type) => {
    const connection = parseConnection("db", `${type}://me@127.0.0.1:${(await silentServer()).port}?ssl_mod=require`);
    await expect(testSqlConnection(connection, new AbortController().signal, DRIVERS)).rejects.toThrow(
      /^The connection "db" has the extra "ssl_mod"/,
    );
  },
);

test.for([exported.warehouse, { conn_type: "mysql", extra: { charset: "utf8", ssl: false } }])(
  "a cancel ends the wait for a $conn_type server, and hangs up",
  async (fields) => {
    const { server, port } = await silentServer();
    const cancel = new AbortController();
    const connection = parseConnection("db", JSON.stringify({ ...fields, host: "127.0.0.1", port }));
    const tested = testSqlConnection(connection, cancel.signal);
    const [socket] = await once(server, "connection");
    const closed = new Promise((resolve) => socket.on("close", resolve));
    cancel.abort(new Error("Cancelled by the test"));
    await expect(tested).rejects.toThrow("Cancelled by the test");
    await closed;
  },
);

test("the aws connection of Airflow's export is read", async () => {
  const config = await clientConfig(parseConnection("aws_default", JSON.stringify(exported.aws_default)));
  expect(config.region).toBe("eu-west-1");
});

test.each([
  ["trino://me@lake.test:8443", "https://lake.test:8443"],
  ["trino://me@lake.test?protocol=http", "http://lake.test:8080"],
  ["trino://me@localhost", "http://localhost:8080"],
])("%s is reached at %s", async (uri, server) => {
  expect(await settingsOf(parseConnection("db", uri))).toMatchObject({ server });
});

test("Trino's roles and extra credentials are spelled as its own client spells them", async () => {
  const of = (extra: object) =>
    settingsOf(parseConnection("db", JSON.stringify({ conn_type: "trino", host: "localhost", login: "me", extra })));
  expect(await of({ roles: "admin", extra_credential: [["a.user", "x,y"]] })).toMatchObject({
    roles: ["system=ROLE%7Badmin%7D"],
    headers: { "Extra-Credential": "a.user=x%2Cy" },
  });
  await expect(of({ auth: "kerberos", kerberos__principal: "me" })).rejects.toThrow('"auth" of kerberos');
  await expect(of({ impersonate_as_owner: true })).rejects.toThrow("Statements run as the login");
});
