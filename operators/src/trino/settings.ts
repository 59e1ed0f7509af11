import type { Connection } from "@zonda/sdk";
import type { SecureContextOptions } from "trino-client";
import { connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { readIfNamed, readVerify } from "../connections/tls-files.ts";

const SIGN_IN = ["auth", "jwt__token", "jwt__file", "certs__client_cert_path", "certs__client_key_path"] as const;
const EXTRAS = {
  read: ["catalog", "protocol", "verify", "source", "session_properties", "client_tags", "isolation_level", ...SIGN_IN],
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
  autocommit: boolean;
  /** For when the server can't be reached, if TLS was not the connection's own choice. */
  advice?: string;
}

/** Reads a connection as Airflow's hooks do, except that a remote server is reached by TLS by default. */
export async function settingsOf(connection: Connection): Promise<Settings> {
  const { type, host, port, login, password, schema } = connection;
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
      "Time-Zone": "UTC",
      // Without the first, every time is rounded to milliseconds.
      "Client-Capabilities": "PARAMETRIC_DATETIME,PATH",
      "Client-Tags": Object.values(extras.fields("client_tags")).map(String).join(),
      "Transaction-Id": "NONE",
    },
    properties: Object.entries(extras.fields("session_properties")).map(
      ([name, value]) => `${name}=${encodeURIComponent(String(value))}`,
    ),
    autocommit: extras.text("isolation_level")?.toUpperCase() === "AUTOCOMMIT",
    advice: chosen || needsTls || protocol === "http" ? undefined : TLS_ADVICE,
  };
}
