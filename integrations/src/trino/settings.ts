import { readFile } from "node:fs/promises";
import type { SecureContextOptions } from "trino-client";
import { type Connection, connectionExtra } from "zonda";

export interface Settings {
  product: "Trino" | "Presto";
  server: string;
  ssl: SecureContextOptions;
  authorization?: string;
  /** By their names after "X-Trino-". */
  headers: Record<string, string | undefined>;
  properties: string[];
  autocommit: boolean;
}

/** Reads a connection as Airflow's hooks do. */
export async function settingsOf({ type, host, port, login, password, schema, extra }: Connection): Promise<Settings> {
  const setting = (name: string): string | undefined => connectionExtra(extra, name);
  const file = async (path?: string): Promise<Buffer | undefined> => (path ? readFile(path) : undefined);
  if (!host || !login) throw new Error("It needs a host and a login.");
  if (!/^(basic|jwt|certs)$/.test(setting("auth") ?? "basic"))
    throw new Error('Its extra "auth" must be jwt or certs, or be left out.');
  const token = setting("jwt__token") ?? (await file(setting("jwt__file")))?.toString().trim();
  const basic = password && `Basic ${Buffer.from(`${login}:${password}`).toString("base64")}`;
  const authorization = token ? `Bearer ${token}` : basic || undefined;
  const cert = await file(setting("certs__client_cert_path"));
  const protocol = setting("protocol") ?? (authorization || cert || port === 443 ? "https" : "http");
  if (!/^https?$/.test(protocol)) throw new Error('Its extra "protocol" must be http or https.');
  if (authorization && protocol === "http") throw new Error("A password or a token is sent only over https.");
  const verify = setting("verify") ?? "true";
  return {
    product: type === "presto" ? "Presto" : "Trino",
    server: `${protocol}://${host.includes(":") ? `[${host}]` : host}:${port ?? (protocol === "https" ? 443 : 8080)}`,
    ssl: {
      rejectUnauthorized: !/^false$/i.test(verify),
      ca: /^(true|false)$/i.test(verify) ? undefined : await file(verify),
      cert,
      key: await file(setting("certs__client_key_path")),
    },
    authorization,
    headers: {
      User: login,
      Source: setting("source") ?? "zonda",
      Catalog: setting("catalog") ?? "hive",
      Schema: schema,
      "Time-Zone": "UTC",
      // Without the first, every time is rounded to milliseconds.
      "Client-Capabilities": "PARAMETRIC_DATETIME,PATH",
      "Client-Tags": entriesOf(extra, "client_tags")
        .map(([, tag]) => String(tag))
        .join(),
      "Transaction-Id": "NONE",
    },
    properties: entriesOf(extra, "session_properties").map(
      ([name, value]) => `${name}=${encodeURIComponent(String(value))}`,
    ),
    autocommit: setting("isolation_level")?.toUpperCase() === "AUTOCOMMIT",
  };
}

/** Of an object or a list, which is JSON when it comes from a URI. */
function entriesOf(extra: Connection["extra"], name: string): [string, unknown][] {
  const given = extra[name] ?? {};
  const value: unknown = typeof given === "string" && /^[[{]/.test(given) ? JSON.parse(given) : given;
  if (typeof value === "object" && value !== null) return Object.entries(value);
  throw new Error(`Its extra "${name}" must be JSON: an object or a list.`);
}
