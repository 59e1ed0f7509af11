import type { Connection } from "@zonda/sdk";
import type Oracledb from "oracledb";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { dialect } from "./dialect.ts";

const EXTRAS = {
  read: [
    "service_name",
    "sid",
    "dsn",
    "protocol",
    "config_dir",
    "wallet_location",
    "wallet_password",
    "mode",
    "connect_timeout",
    "expire_time",
    "ssl_server_cert_dn",
    "ssl_server_dn_match",
  ],
  harmless: [
    "encoding",
    "nencoding",
    "threaded",
    "events",
    "purity",
    "module",
    "fetch_decimals",
    "fetch_lobs",
    "cclass",
    "pool_name",
    "thick_mode_lib_dir",
    "thick_mode_config_dir",
  ],
  advice: {
    thick_mode: "The client runs in thin mode, which lacks Oracle's native encryption. Remove it, and use TLS.",
  },
} as const;
const PROTOCOLS = { tcp: "tcp", tcps: "tcps" };
/** One that names no protocol. The first group is the whole address, and the second its host. */
const EASY_CONNECT = /^(?!\w+:\/\/)(?:\/\/|(?=.*[:/]))((\[[^\]]*\]|[^:/?()]+)(?:[:/?].*)?)$/s;
const TLS_ADVICE =
  'A server on another machine is reached by TLS, often on port 2484. To use no encryption, set the extra "protocol" to tcp.';

type Extras = ConnectionExtras<(typeof EXTRAS.read)[number]>;

export interface Login {
  attributes: Oracledb.ConnectionAttributes;
  /** The session's first statement. */
  setup: string;
  /** For when it can't connect, if TLS was not the connection's own choice. */
  advice?: string;
}

/** Reads a connection as Airflow's hook does, except that a remote server is reached by TLS by default. */
export function loginOf(connection: Connection, oracledb: typeof Oracledb): Login {
  const extras = connectionExtras(connection, EXTRAS);
  const connectString = addressOf(connection, extras);
  const isTlsImplied =
    !extras.text("protocol") && connectString !== extras.text("dsn") && /^tcps:|=tcps\)/.test(connectString);
  return {
    attributes: {
      user: connection.login,
      password: connection.password,
      connectString,
      privilege: extras.choice("mode", {
        default: undefined,
        sysdba: oracledb.SYSDBA,
        sysoper: oracledb.SYSOPER,
        sysasm: oracledb.SYSASM,
        sysbkp: oracledb.SYSBACKUP,
        sysdgd: oracledb.SYSDG,
        syskmt: oracledb.SYSKM,
        sysrac: oracledb.SYSRAC,
      }),
      configDir: extras.text("config_dir"),
      walletLocation: extras.text("wallet_location"),
      walletPassword: extras.text("wallet_password"),
      sslServerDNMatch: extras.flag("ssl_server_dn_match", true),
      sslServerCertDN: extras.text("ssl_server_cert_dn"),
      expireTime: extras.count("expire_time"),
      connectTimeout: extras.milliseconds("connect_timeout") / 1000,
    },
    setup: setupOf(connection, extras),
    advice: isTlsImplied ? TLS_ADVICE : undefined,
  };
}

/** Text is converted to and from dates and numbers in one way, whatever the server's language. */
function setupOf({ schema }: Connection, extras: Extras): string {
  // If no extra names the database, `schema` is the service.
  const namesDatabase = extras.text("dsn") ?? extras.text("service_name") ?? extras.text("sid");
  const current = schema && namesDatabase ? ` CURRENT_SCHEMA = ${dialect.quoteName(schema)}` : "";
  return `ALTER SESSION SET TIME_ZONE = '+00:00' NLS_CALENDAR = 'GREGORIAN' NLS_NUMERIC_CHARACTERS = '.,'
    NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'
    NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF TZH:TZM'${current}`;
}

function addressOf({ host = "localhost", port = 1521, schema }: Connection, extras: Extras): string {
  const chosen = extras.choice("protocol", PROTOCOLS);
  const protocolFor = (server?: string): string => chosen ?? (isLocalHost(server) ? "tcp" : "tcps");
  const dsn = extras.text("dsn");
  if (dsn) {
    const [, address, server] = EASY_CONNECT.exec(dsn.trim()) ?? [];
    if (address) return `${protocolFor(server)}://${address}`;
    if (chosen) throw extras.refusal('has a "dsn" that decides the protocol. Remove the extra "protocol".');
    return dsn;
  }
  const [sid, service] = [extras.text("sid"), extras.text("service_name")];
  const name = service ?? sid ?? schema;
  if (!name) throw extras.refusal('names no database. Give it the extra "service_name", "sid" or "dsn".');
  if (/[()=\s]/.test(host + name)) {
    throw extras.refusal(
      'has a host or service that holds a bracket, a space or "=". Put a whole descriptor in the extra "dsn".',
    );
  }
  const database = `(${sid && !service ? "SID" : "SERVICE_NAME"}=${name})`;
  return `(DESCRIPTION=(ADDRESS=(PROTOCOL=${protocolFor(host)})(HOST=${host})(PORT=${port}))(CONNECT_DATA=${database}))`;
}
