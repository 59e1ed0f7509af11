import { connect as connectSocket, Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import type { Connection } from "@zonda/core/connection";
import pg from "pg";
import { isLocalHost } from "../../local-host.ts";
import { millisecondsOf, readTlsFiles, setting, type TlsMode, tlsMode, withTlsAdvice } from "../settings.ts";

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
  const { extra } = connection;
  const host = setting(extra, "host") ?? connection.host;
  const chosen = tlsMode(extra, "sslmode", MODES) ?? (extra.ssl ? "verify-full" : undefined);
  // With no host, pg goes to PGHOST. With no authority named, "verify-ca" checks the name too.
  const mode = chosen ?? (isLocalHost(host ?? process.env.PGHOST) ? "prefer" : "verify-ca");
  const config: pg.ClientConfig = {
    host,
    port: connection.port,
    user: connection.login,
    password: connection.password,
    database: connection.schema ?? setting(extra, "dbname"),
    options: setting(extra, "options"),
    application_name: setting(extra, "application_name") ?? "zonda",
    connectionTimeoutMillis: millisecondsOf(extra, "connect_timeout"),
    keepAlive: true,
  };
  if (mode === "disable" || host?.startsWith("/")) return open({ ...config, ssl: false }, signal);
  try {
    return await open({ ...config, ssl: await tlsOptions(extra, mode, host) }, signal);
  } catch (error) {
    const lacksTls = error instanceof Error && /does not support SSL|no pg_hba\.conf entry/.test(error.message);
    if (mode === "prefer" && lacksTls) return open({ ...config, ssl: false }, signal);
    throw chosen || mode === "prefer" ? error : withTlsAdvice(error, TLS_ADVICE);
  }
}

async function tlsOptions(extra: Connection["extra"], mode: TlsMode, host?: string): Promise<ConnectionOptions> {
  const authority = setting(extra, "sslrootcert");
  const files = await readTlsFiles({
    ca: authority === "system" ? undefined : authority,
    cert: setting(extra, "sslcert"),
    key: setting(extra, "sslkey"),
    crl: setting(extra, "sslcrl"),
  });
  // Anyone can get a certificate from a public authority, so only its name proves anything.
  const checksName = mode === "verify-full" || !files.ca;
  return {
    ...files,
    host,
    passphrase: setting(extra, "sslpassword"),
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
  const giveUp = (): void => void socket.destroy();
  signal.addEventListener("abort", giveUp);
  try {
    await client.connect();
    return client;
  } catch (error) {
    giveUp();
    throw error;
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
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
