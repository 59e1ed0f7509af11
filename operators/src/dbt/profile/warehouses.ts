import type { Connection } from "@zonda/sdk";
import { connectionExtras } from "../../connections/extras.ts";
import { isLocalHost } from "../../connections/local-host.ts";
import { addressOf as snowflakeAddress, signInOf } from "../../snowflake/client.ts";
import { extrasOf as snowflakeExtras } from "../../snowflake/extras.ts";
import { settingsOf } from "../../trino/settings.ts";
import { pathOf } from "./postgres.ts";
import type { Means, Target } from "./types.ts";

const NOT_FOR_DBT = "dbt has no such setting. Give dbt a connection without it.";

function notForDbt(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, NOT_FOR_DBT]));
}

export async function snowflakeTarget(connection: Connection, { secret, signal }: Means): Promise<Target> {
  const extras = snowflakeExtras(connection);
  const lost = (["session_parameters", "proxy_user", "proxy_password"] as const).find((name) => extras.raw(name));
  if (lost) throw extras.refusal(`has the extra "${lost}". ${NOT_FOR_DBT}`);
  const { account, accessUrl, origin } = snowflakeAddress(connection, extras);
  const { authenticator, username, password, privateKey, token } = await signInOf(connection, extras, origin, signal);
  await secret([privateKey, token]);
  const url = accessUrl ? new URL(accessUrl) : undefined;
  const isOAuth = authenticator === "OAUTH";
  return {
    fields: {
      type: "snowflake",
      account,
      ...(url && { host: url.hostname, port: Number(url.port || 443), protocol: url.protocol.slice(0, -1) }),
      user: username,
      // Snowflake takes a programmatic access token in place of a password.
      ...(isOAuth ? { authenticator: "oauth", token } : { password: password ?? token, private_key: privateKey }),
      database: extras.text("database"),
      schema: connection.schema,
      warehouse: extras.text("warehouse"),
      role: extras.text("role"),
      proxy_host: extras.text("proxy_host"),
      proxy_port: extras.count("proxy_port"),
      client_session_keep_alive: extras.flag("client_session_keep_alive"),
    },
  };
}

export async function trinoTarget(connection: Connection, { secret }: Means): Promise<Target> {
  const { server, authorization, timeZone, headers } = await settingsOf(connection);
  const extras = connectionExtras(connection, {
    read: ["verify", "session_properties", "roles", "client_tags", "certs__client_cert_path", "certs__client_key_path"],
    harmless: ["protocol", "auth", "jwt__token", "jwt__file", "catalog", "timezone", "source", "isolation_level"],
    advice: notForDbt("extra_credential"),
  });
  const token = await secret(authorization?.match(/^Bearer (.*)/s)?.[1]);
  const certificate = pathOf(extras.text("certs__client_cert_path"));
  const key = pathOf(extras.text("certs__client_key_path"));
  const signIn =
    (token && { method: "jwt", jwt_token: token }) ||
    (connection.password && { method: "ldap", password: connection.password }) ||
    (certificate && { method: "certificate", client_certificate: certificate, client_private_key: key });
  const isTls = server.startsWith("https:");
  const verify = extras.text("verify") ?? "true";
  return {
    fields: {
      type: "trino",
      host: connection.host,
      port: connection.port ?? (isTls ? 443 : 8080),
      user: connection.login,
      ...(signIn || { method: "none" }),
      http_scheme: isTls ? "https" : "http",
      cert: /^(true|false|1|0)$/i.test(verify) ? extras.flag("verify", true) : pathOf(verify),
      database: headers["Catalog"],
      schema: connection.schema,
      timezone: timeZone,
      session_properties: extras.fields("session_properties"),
      client_tags: Object.values(extras.fields("client_tags")),
      roles: extras.hasFields("roles")
        ? extras.fields("roles")
        : extras.raw("roles") && { system: extras.text("roles") },
    },
  };
}

export function sqlServerTarget(connection: Connection): Target {
  const extras = connectionExtras(connection, {
    read: ["encryption", "trust_server_certificate", "login_timeout", "timeout"],
    harmless: ["appname", "charset", "tds_version", "as_dict", "sqlalchemy_scheme", "autocommit"],
    advice: notForDbt("ca_file", "read_only"),
  });
  return {
    fields: {
      type: "sqlserver",
      driver: "ODBC Driver 18 for SQL Server",
      host: connection.host ?? "localhost",
      port: connection.port ?? 1433,
      user: connection.login,
      password: connection.password,
      database: connection.schema,
      schema: "dbo",
      encrypt: extras.choice("encryption", { require: true, request: true, off: false }) ?? true,
      trust_cert: extras.flag("trust_server_certificate"),
      login_timeout: extras.count("login_timeout"),
      query_timeout: extras.count("timeout"),
    },
  };
}

export function oracleTarget(connection: Connection): Target {
  const extras = connectionExtras(connection, {
    read: ["service_name", "protocol"],
    harmless: ["encoding", "nencoding", "threaded", "events", "purity", "module"],
    advice: {
      dsn: 'For dbt, give a host and the extra "service_name".',
      ...notForDbt("sid", "wallet_location", "mode"),
    },
  });
  const { host, port = 1521, login, password, schema } = connection;
  const service = extras.text("service_name");
  if (!host || !service) throw extras.refusal('needs a host and the extra "service_name" for dbt.');
  const protocol = extras.choice("protocol", { tcp: "tcp", tcps: "tcps" }) ?? (isLocalHost(host) ? "tcp" : "tcps");
  return { fields: { type: "oracle", protocol, host, port, service, user: login, password, schema: schema ?? login } };
}
