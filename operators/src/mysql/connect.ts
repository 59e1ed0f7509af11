import { connect as connectSocket, isIP, type Socket } from "node:net";
import type { Connection } from "@zonda/sdk";
import type * as Mysql from "mysql2";
import { IAM_EXTRAS } from "../aws/iam-password.ts";
import { importClient } from "../client-packages/import-client.ts";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { readTlsFiles, type TlsMode, withTlsAdvice } from "../sql/driver-kit/tls.ts";

const TLS_FILES = ["ca", "cert", "key", "crl"] as const;
const EXTRAS = {
  read: [
    "ssl_mode",
    "ssl",
    "ssl_ca",
    "ssl_cert",
    "ssl_key",
    "ssl_crl",
    "ssl_disabled",
    "ssl_verify_cert",
    "ssl_verify_identity",
    ...IAM_EXTRAS,
    "unix_socket",
    "init_command",
    "connect_timeout",
  ],
  harmless: ["cursor", "charset", "client", "local_infile"],
} as const;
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

export interface OpenClient {
  mysql: typeof Mysql;
  client: Mysql.Connection;
  /** mysql2 only ever half closes it, which a busy server does not notice. */
  socket: Socket;
}

export function extrasOf(connection: Connection): ConnectionExtras<(typeof EXTRAS.read)[number]> {
  return connectionExtras(connection, EXTRAS);
}

/** Reads a connection as Airflow's hook does, except that a remote server is verified by default. */
export async function connectClient(connection: Connection, signal: AbortSignal): Promise<OpenClient> {
  const extras = extrasOf(connection);
  // `ssl` is an object of paths, or else true or false.
  const paths = extras.hasFields("ssl") ? extras.within("ssl", { read: TLS_FILES }) : undefined;
  const path = (file: (typeof TLS_FILES)[number]): string | undefined =>
    paths?.text(file) ?? extras.text(`ssl_${file}`);
  const files = await readTlsFiles({ ca: path("ca"), cert: path("cert"), key: path("key"), crl: path("crl") });
  const implied = files.ca ? "verify-ca" : paths ? "require" : extras.flag("ssl") ? "verify-full" : "prefer";
  const chosen = extras.choice("ssl_mode", MODES) ?? connectorMode(extras);
  const isRemote = !extras.text("unix_socket") && !isLocalHost(connection.host);
  if (chosen || !isRemote) return openInMode(connection, chosen ?? implied, files, signal);
  return openInMode(connection, "verify-ca", files, signal).catch((error: unknown) => {
    throw withTlsAdvice(error, TLS_ADVICE);
  });
}

/** How mysql-connector-python spells it. */
function connectorMode(extras: ReturnType<typeof extrasOf>): TlsMode | undefined {
  if (extras.flag("ssl_verify_identity")) return "verify-full";
  if (extras.flag("ssl_verify_cert")) return "verify-ca";
  return extras.flag("ssl_disabled") ? "disable" : undefined;
}

async function openInMode(
  connection: Connection,
  mode: TlsMode,
  files: Mysql.SslOptions,
  signal: AbortSignal,
): Promise<OpenClient> {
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

async function open(
  connection: Connection,
  ssl: Mysql.SslOptions | undefined,
  signal: AbortSignal,
): Promise<OpenClient> {
  const mysql = await importClient<typeof Mysql>("mysql2", "MySQL");
  signal.throwIfAborted();
  const { host = "localhost", port = 3306 } = connection;
  const extras = extrasOf(connection);
  const path = extras.text("unix_socket");
  const connectTimeout = extras.milliseconds("connect_timeout");
  const socket = connectSocket(path ? { path } : { host, port, noDelay: true, keepAlive: true });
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
      // RDS asks for its token as it is.
      enableCleartextPlugin: extras.flag("iam") && ssl !== undefined,
      connectTimeout,
      maxPreparedStatements: 8,
      flags: ["-LOCAL_FILES"],
    });
    const connected = new Promise<void>((resolve, reject) => {
      client.on("error", reject).connect((error) => (error ? reject(error) : resolve()));
    });
    await unlessAborted(connected, signal);
    return { mysql, client, socket };
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
