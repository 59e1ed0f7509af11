import { connect as connectSocket, Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import type { Connection } from "@zonda/sdk";
import pg from "pg";
import { passwordOf } from "../aws/iam-password.ts";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
import { isLocalHost } from "../connections/local-host.ts";
import type { FindConnection } from "../sql/driver.ts";
import { readyOrClosed } from "../sql/driver-kit/closing.ts";
import { readTlsFiles, type TlsMode, withTlsAdvice } from "../sql/driver-kit/tls.ts";
import { requireChannelBinding } from "./channel-binding.ts";
import { extrasOf, type PostgresExtras } from "./extras.ts";

const TLS_VERSIONS = { TLSv1: undefined, "TLSv1.1": undefined, "TLSv1.2": undefined, "TLSv1.3": "TLSv1.3" } as const;
/** What the server must say is true. With one host, there is no other to prefer. */
const TARGETS = {
  any: undefined,
  "prefer-standby": undefined,
  "read-write": "current_setting('transaction_read_only') = 'off'",
  "read-only": "current_setting('transaction_read_only') = 'on'",
  primary: "NOT pg_is_in_recovery()",
  standby: "pg_is_in_recovery()",
};
const MODES: Record<string, TlsMode> = {
  disable: "disable",
  allow: "prefer",
  prefer: "prefer",
  require: "require",
  "verify-ca": "verify-ca",
  "verify-full": "verify-full",
};
const CANCEL_REQUEST = 80877102;
const TLS_ADVICE =
  'Set the extra "sslrootcert" to the file of its authority, or "sslmode" to "require" to encrypt with no check, or to "disable" for no TLS.';

/** Reads a connection as libpq, and so Airflow, does, except that a remote server is verified by default. */
export async function connectClient(
  connection: Connection,
  signal: AbortSignal,
  find?: FindConnection,
): Promise<pg.Client> {
  const extras = extrasOf(connection);
  const host = extras.text("host") ?? connection.host;
  const chosen = extras.choice("sslmode", MODES) ?? (extras.flag("ssl") ? "verify-full" : undefined);
  // With no host, pg goes to PGHOST. With no authority named, "verify-ca" checks the name too.
  const mode = chosen ?? (isLocalHost(host ?? process.env.PGHOST) ? "prefer" : "verify-ca");
  const password = await passwordOf({ ...connection, host, port: connection.port ?? 5432 }, extras, find);
  const config: pg.ClientConfig = {
    host,
    port: connection.port,
    user: connection.login,
    password: await unlessAborted(password(), signal),
    database: connection.schema ?? extras.text("dbname"),
    options: extras.text("options"),
    application_name: extras.text("application_name") ?? "zonda",
    connectionTimeoutMillis: extras.milliseconds("connect_timeout"),
    keepAlive: true,
  };
  if (mode === "disable" || host?.startsWith("/")) return open({ ...config, ssl: false }, extras, signal);
  try {
    const sslnegotiation = extras.choice("sslnegotiation", { postgres: "postgres", direct: "direct" });
    return await open({ ...config, sslnegotiation, ssl: await tlsOptions(extras, mode, host) }, extras, signal);
  } catch (error) {
    const lacksTls = error instanceof Error && /does not support SSL|no pg_hba\.conf entry/.test(error.message);
    if (mode === "prefer" && lacksTls) return open({ ...config, ssl: false }, extras, signal);
    throw chosen || mode === "prefer" ? error : withTlsAdvice(error, TLS_ADVICE);
  }
}

async function tlsOptions(extras: PostgresExtras, mode: TlsMode, host?: string): Promise<ConnectionOptions> {
  const authority = extras.text("sslrootcert");
  const files = await readTlsFiles({
    ca: authority === "system" ? undefined : authority,
    cert: extras.text("sslcert"),
    key: extras.text("sslkey"),
    crl: extras.text("sslcrl"),
  });
  // Anyone can get a certificate from a public authority, so only its name proves anything.
  const checksName = mode === "verify-full" || !files.ca;
  return {
    ...files,
    host,
    minVersion: extras.choice("ssl_min_protocol_version", TLS_VERSIONS),
    passphrase: extras.text("sslpassword"),
    rejectUnauthorized: mode.startsWith("verify") || authority !== undefined,
    ...(checksName ? {} : { checkServerIdentity: () => undefined }),
  };
}

async function open(config: pg.ClientConfig, extras: PostgresExtras, signal: AbortSignal): Promise<pg.Client> {
  signal.throwIfAborted();
  const binding = extras.choice("channel_binding", { disable: undefined, prefer: "prefer", require: "require" });
  const target = extras.choice("target_session_attrs", TARGETS);
  const socket = new Socket();
  const client = new pg.Client({ ...config, enableChannelBinding: binding !== undefined, stream: () => socket });
  if (binding === "require") requireChannelBinding(client);
  // The statement that is running gets the error too.
  client.on("error", () => {});
  async function connect(): Promise<void> {
    await client.connect();
    if (!target || (await client.query(`SELECT 1 WHERE ${target}`)).rowCount) return;
    throw new Error(`The server is not ${extras.text("target_session_attrs")}, which "target_session_attrs" asks for.`);
  }
  await readyOrClosed({ close: () => socket.destroy() }, connect(), signal);
  return client;
}

/** Asks the server to stop the client's statement. This needs no login and no free connection, and passes poolers. */
export function requestCancel(client: pg.Client, signal: AbortSignal): void {
  const fields = [16, CANCEL_REQUEST, Reflect.get(client, "processID"), Reflect.get(client, "secretKey")].map(Number);
  const request = Buffer.alloc(16);
  for (const [index, field] of fields.entries()) request.writeInt32BE(field, index * 4);
  const { host, port } = client;
  const address = host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port };
  connectSocket({ ...address, signal })
    .on("error", () => {})
    .resume()
    .write(request);
}
