import { connect as connectSocket, isIP, type Socket } from "node:net";
import type { Connection } from "@zonda/core/connection";
import { isPlainObject } from "@zonda/core/storable";
import type * as Mysql from "mysql2";
import { importClient } from "../../client-package.ts";
import { isLocalHost } from "../../local-host.ts";
import { millisecondsOf, readTlsFiles, setting, type TlsMode, tlsMode, withTlsAdvice } from "../settings.ts";

const MODES: Record<string, TlsMode> = {
  DISABLED: "disable",
  PREFERRED: "prefer",
  REQUIRED: "require",
  VERIFY_CA: "verify-ca",
  VERIFY_IDENTITY: "verify-full",
};
const TLS_ADVICE =
  'Set the extra "ssl_ca" to the file of its authority, or "ssl_mode" to "REQUIRED" to encrypt with no check, or to "DISABLED" for no TLS.';

const EXACT: Mysql.ConnectionOptions = {
  rowsAsArray: true,
  dateStrings: true,
  jsonStrings: true,
  supportBigNumbers: true,
  bigNumberStrings: true,
  timezone: "Z",
  typeCast: (field, next) => (field.type === "GEOMETRY" || field.type === "VECTOR" ? field.buffer() : next()),
};

export interface Link {
  mysql: typeof Mysql;
  client: Mysql.Connection;
  /** mysql2 only ever half closes it, which a busy server does not notice. */
  socket: Socket;
}

/** Reads a connection as Airflow's hook does, except that a remote server is verified by default. */
export async function connectClient(connection: Connection, signal: AbortSignal): Promise<Link> {
  const { extra } = connection;
  const tls = { ...extra, ...Object.fromEntries(sslFields(extra.ssl)) };
  const files = await readTlsFiles({
    ca: setting(tls, "ssl_ca"),
    cert: setting(tls, "ssl_cert"),
    key: setting(tls, "ssl_key"),
    crl: setting(tls, "ssl_crl"),
  });
  const implied = files.ca ? "verify-ca" : extra.ssl === true ? "verify-full" : extra.ssl ? "require" : "prefer";
  const chosen = tlsMode(extra, "ssl_mode", MODES);
  const isRemote = !setting(extra, "unix_socket") && !isLocalHost(connection.host);
  if (chosen || !isRemote) return openInMode(connection, chosen ?? implied, files, signal);
  return openInMode(connection, "verify-ca", files, signal).catch((error: unknown) => {
    throw withTlsAdvice(error, TLS_ADVICE);
  });
}

async function openInMode(
  connection: Connection,
  mode: TlsMode,
  files: Mysql.SslOptions,
  signal: AbortSignal,
): Promise<Link> {
  if (mode === "disable") return open(connection, undefined, signal);
  // Anyone can get a certificate from a public authority, so only its name proves anything.
  const verifyIdentity = mode === "verify-full" || !files.ca;
  // mysql2 would check such a server's certificate against the name "localhost".
  if (mode.startsWith("verify") && verifyIdentity && isIP(connection.host ?? "")) {
    throw new Error("A server's identity can be checked only by its name. Give that as the host, or use VERIFY_CA.");
  }
  try {
    return await open(connection, { ...files, rejectUnauthorized: mode.startsWith("verify"), verifyIdentity }, signal);
  } catch (error) {
    const lacksTls = error instanceof Error && "code" in error && error.code === "HANDSHAKE_NO_SSL_SUPPORT";
    if (mode === "prefer" && lacksTls) return open(connection, undefined, signal);
    throw error;
  }
}

/** `ssl` is `{ ca, cert, key }`, or that as JSON when it comes from a URI. */
function sslFields(ssl: unknown): [string, unknown][] {
  const fields: unknown = typeof ssl === "string" && ssl.startsWith("{") ? JSON.parse(ssl) : ssl;
  return isPlainObject(fields) ? Object.entries(fields).map(([name, value]) => [`ssl_${name}`, value]) : [];
}

async function open(connection: Connection, ssl: Mysql.SslOptions | undefined, signal: AbortSignal): Promise<Link> {
  const mysql = await importClient<typeof Mysql>("mysql2", "MySQL");
  signal.throwIfAborted();
  const { host = "localhost", port = 3306, extra } = connection;
  const path = setting(extra, "unix_socket");
  const connectTimeout = millisecondsOf(extra, "connect_timeout");
  const socket = connectSocket(path ? { path } : { host, port, noDelay: true, keepAlive: true });
  const giveUp = (): void => void socket.destroy();
  signal.addEventListener("abort", giveUp);
  try {
    const client = mysql.createConnection({
      ...EXACT,
      stream: socket,
      host,
      port,
      user: connection.login,
      password: connection.password,
      database: connection.schema,
      ssl,
      connectTimeout,
      maxPreparedStatements: 8,
      flags: ["-LOCAL_FILES"],
    });
    await new Promise<void>((resolve, reject) => {
      client.on("error", reject).connect((error) => (error ? reject(error) : resolve()));
    });
    return { mysql, client, socket };
  } catch (error) {
    giveUp();
    throw error;
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}
