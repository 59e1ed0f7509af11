import { connect as connectSocket, Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import type { Connection } from "@zonda/sdk";
import pg from "pg";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { readyOrClosed } from "../sql/driver-kit/closing.ts";
import { readTlsFiles, type TlsMode, withTlsAdvice } from "../sql/driver-kit/tls.ts";

const TLS_EXTRAS = ["sslmode", "ssl", "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl"] as const;
const EXTRAS = {
  read: [...TLS_EXTRAS, "host", "dbname", "options", "application_name", "connect_timeout"],
  harmless: [
    "cursor",
    "client_encoding",
    "sqlalchemy_scheme",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
  ],
  advice: { channel_binding: 'Remove it, and have the server prove who it is with the "sslmode" verify-full.' },
} as const;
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
export async function connectClient(connection: Connection, signal: AbortSignal): Promise<pg.Client> {
  const extras = connectionExtras(connection, EXTRAS);
  const host = extras.text("host") ?? connection.host;
  const chosen = extras.choice("sslmode", MODES) ?? (extras.flag("ssl") ? "verify-full" : undefined);
  // With no host, pg goes to PGHOST. With no authority named, "verify-ca" checks the name too.
  const mode = chosen ?? (isLocalHost(host ?? process.env.PGHOST) ? "prefer" : "verify-ca");
  const config: pg.ClientConfig = {
    host,
    port: connection.port,
    user: connection.login,
    password: connection.password,
    database: connection.schema ?? extras.text("dbname"),
    options: extras.text("options"),
    application_name: extras.text("application_name") ?? "zonda",
    connectionTimeoutMillis: extras.milliseconds("connect_timeout"),
    keepAlive: true,
  };
  if (mode === "disable" || host?.startsWith("/")) return open({ ...config, ssl: false }, signal);
  try {
    return await open({ ...config, ssl: await tlsOptions(extras, mode, host) }, signal);
  } catch (error) {
    const lacksTls = error instanceof Error && /does not support SSL|no pg_hba\.conf entry/.test(error.message);
    if (mode === "prefer" && lacksTls) return open({ ...config, ssl: false }, signal);
    throw chosen || mode === "prefer" ? error : withTlsAdvice(error, TLS_ADVICE);
  }
}

async function tlsOptions(
  extras: ConnectionExtras<(typeof EXTRAS.read)[number]>,
  mode: TlsMode,
  host?: string,
): Promise<ConnectionOptions> {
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
    passphrase: extras.text("sslpassword"),
    rejectUnauthorized: mode.startsWith("verify") || authority !== undefined,
    ...(checksName ? {} : { checkServerIdentity: () => undefined }),
  };
}

async function open(config: pg.ClientConfig, signal: AbortSignal): Promise<pg.Client> {
  signal.throwIfAborted();
  const socket = new Socket();
  const client = new pg.Client({ ...config, stream: () => socket });
  // The statement that is running gets the error too.
  client.on("error", () => {});
  await readyOrClosed({ close: () => socket.destroy() }, client.connect(), signal);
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
