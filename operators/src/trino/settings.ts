import type { Connection } from "@zonda/sdk";
import type { SecureContextOptions } from "trino-client";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { readIfNamed, readVerify } from "../connections/tls-files.ts";
import { unusable } from "../connections/unusable.ts";

const SIGN_IN = ["auth", "jwt__token", "jwt__file", "certs__client_cert_path", "certs__client_key_path"] as const;
const SESSION = ["catalog", "session_properties", "isolation_level", "timezone", "roles", "extra_credential"] as const;
const EXTRAS = {
  read: ["protocol", "verify", "source", "client_tags", ...SESSION, ...SIGN_IN],
  advice: { impersonate_as_owner: "Statements run as the login. Make a connection for each user." },
} as const;
const TLS_ADVICE =
  'A server on another machine is reached by https. To use no encryption, set the extra "protocol" to http.';

export interface Settings {
  product: "Trino" | "Presto";
  server: string;
  ssl: SecureContextOptions;
  authorization?: string;
  /** By their names after "X-Trino-". */
  headers: Record<string, string | undefined>;
  properties: string[];
  roles: string[];
  timeZone: string;
  autocommit: boolean;
  /** For when the server can't be reached, if TLS was not the connection's own choice. */
  advice?: string;
}

/** Reads a connection as Airflow's hooks do, except that a remote server is reached by TLS by default. */
export async function settingsOf(connection: Connection): Promise<Settings> {
  const { type, host, port, login, password, schema } = connection;
  // Before its many extras are refused one by one.
  if (connection.extra["auth"] === "kerberos") {
    throw unusable(
      connection,
      'has an "auth" of kerberos, which Zonda does not support. Use a password, jwt or certs.',
    );
  }
  const extras = connectionExtras(connection, EXTRAS);
  if (!host || !login) throw extras.refusal("needs a host and a login.");
  if (!/^(basic|jwt|certs)$/.test(extras.text("auth") ?? "basic")) {
    throw extras.refusal('has an extra "auth" that must be jwt or certs, or be left out.');
  }
  const token = extras.text("jwt__token") ?? (await readIfNamed(extras.text("jwt__file")))?.toString().trim();
  const basic = password && `Basic ${Buffer.from(`${login}:${password}`).toString("base64")}`;
  const authorization = token ? `Bearer ${token}` : basic || undefined;
  const cert = await readIfNamed(extras.text("certs__client_cert_path"));
  const chosen = extras.choice("protocol", { http: "http", https: "https" });
  const needsTls = authorization || cert || port === 443;
  const protocol = chosen ?? (needsTls || !isLocalHost(host) ? "https" : "http");
  if (authorization && protocol === "http")
    throw extras.refusal("has a password or a token, which is sent only over https.");
  const timeZone = extras.text("timezone") ?? "UTC";
  return {
    product: type === "presto" ? "Presto" : "Trino",
    server: `${protocol}://${host.includes(":") ? `[${host}]` : host}:${port ?? (protocol === "https" ? 443 : 8080)}`,
    ssl: {
      ...(await readVerify(extras.text("verify"))),
      cert,
      key: await readIfNamed(extras.text("certs__client_key_path")),
    },
    authorization,
    headers: {
      User: login,
      Source: extras.text("source") ?? "zonda",
      Catalog: extras.text("catalog") ?? "hive",
      Schema: schema,
      "Time-Zone": timeZone,
      "Extra-Credential": credentialsOf(extras).join(),
      // Without the first, every time is rounded to milliseconds.
      "Client-Capabilities": "PARAMETRIC_DATETIME,PATH",
      "Client-Tags": Object.values(extras.fields("client_tags")).map(String).join(),
      "Transaction-Id": "NONE",
    },
    properties: Object.entries(extras.fields("session_properties")).map(assignment),
    roles: rolesOf(extras),
    timeZone,
    autocommit: extras.text("isolation_level")?.toUpperCase() === "AUTOCOMMIT",
    advice: chosen || needsTls || protocol === "http" ? undefined : TLS_ADVICE,
  };
}

type Extras = ConnectionExtras<(typeof EXTRAS.read)[number]>;

/** One for each catalog, or one alone for the whole system. */
function rolesOf(extras: Extras): string[] {
  const roles = extras.hasFields("roles") ? extras.fields("roles") : { system: extras.text("roles") };
  return Object.entries(roles).flatMap(([catalog, role]) => {
    if (role === undefined) return [];
    if (typeof role !== "string") throw extras.refusal(`has an extra "roles.${catalog}" that must be a role's name.`);
    return assignment([catalog, /^(ALL|NONE|ROLE\{.*\})$/.test(role) ? role : `ROLE{${role}}`]);
  });
}

function credentialsOf(extras: Extras): string[] {
  return Object.values(extras.fields("extra_credential")).map((pair) => {
    if (Array.isArray(pair) && pair.length === 2) return assignment([String(pair[0]), pair[1]]);
    throw extras.refusal('has an extra "extra_credential" that must be a list of [name, value] pairs.');
  });
}

function assignment([name, value]: [string, unknown]): string {
  return `${name}=${encodeURIComponent(String(value))}`;
}
