import type Oracledb from "oracledb";
import { type Connection, connectionExtra, connectionMilliseconds } from "zonda";
import { dialect } from "./dialect.ts";

/** Reads a connection as Airflow's hook does. */
export function attributesOf(connection: Connection, oracledb: typeof Oracledb): Oracledb.ConnectionAttributes {
  const { login, password, extra } = connection;
  const privileges = new Map([
    ["sysdba", oracledb.SYSDBA],
    ["sysoper", oracledb.SYSOPER],
    ["sysasm", oracledb.SYSASM],
    ["sysbkp", oracledb.SYSBACKUP],
    ["sysdgd", oracledb.SYSDG],
    ["syskmt", oracledb.SYSKM],
    ["sysrac", oracledb.SYSRAC],
  ]);
  const mode = connectionExtra(extra, "mode")?.toLowerCase();
  if (mode && !privileges.has(mode)) {
    throw new Error(`Its extra "mode" must be one of ${[...privileges.keys()].join(", ")}.`);
  }
  return {
    user: login,
    password,
    connectString: addressOf(connection),
    privilege: privileges.get(mode ?? ""),
    configDir: connectionExtra(extra, "config_dir"),
    walletLocation: connectionExtra(extra, "wallet_location"),
    walletPassword: connectionExtra(extra, "wallet_password"),
    sslServerDNMatch: true,
    connectTimeout: connectionMilliseconds(extra, "connect_timeout") / 1000,
  };
}

/** Text is converted to and from dates and numbers in one way, whatever the server's language. */
export function setupOf(connection: Connection): string {
  const { schema } = connection;
  const current = schema && namesDatabase(connection) ? ` CURRENT_SCHEMA = ${dialect.quoteName(schema)}` : "";
  return `ALTER SESSION SET TIME_ZONE = '+00:00' NLS_CALENDAR = 'GREGORIAN' NLS_NUMERIC_CHARACTERS = '.,'
    NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'
    NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF TZH:TZM'${current}`;
}

/** If no extra does, `schema` is the service. */
function namesDatabase({ extra }: Connection): boolean {
  return ["dsn", "service_name", "sid"].some((name) => connectionExtra(extra, name));
}

function addressOf({ host = "localhost", port = 1521, schema, extra }: Connection): string {
  const dsn = connectionExtra(extra, "dsn");
  if (dsn) return dsn;
  const protocol = connectionExtra(extra, "protocol")?.toLowerCase() ?? "tcp";
  if (protocol !== "tcp" && protocol !== "tcps") throw new Error(`Its extra "protocol" must be tcp or tcps.`);
  const [sid, service] = [connectionExtra(extra, "sid"), connectionExtra(extra, "service_name")];
  const name = service ?? sid ?? schema;
  if (!name) throw new Error(`It names no database. Give it the extra "service_name", "sid" or "dsn".`);
  if (/[()=\s]/.test(host + name)) {
    throw new Error(`Its host or service holds a bracket, a space or "=". Put a whole descriptor in the extra "dsn".`);
  }
  const database = `(${sid && !service ? "SID" : "SERVICE_NAME"}=${name})`;
  return `(DESCRIPTION=(ADDRESS=(PROTOCOL=${protocol})(HOST=${host})(PORT=${port}))(CONNECT_DATA=${database}))`;
}
