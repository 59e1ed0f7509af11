import type { Connection } from "@zonda/sdk";
import { invalid } from "@zonda/sdk/operator-kit";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { timeoutMs } from "../connections/timeout.ts";
import { unusable } from "../connections/unusable.ts";
import { isWebAddress } from "./exchange.ts";

/** With those in ALWAYS_ON, the extras that Airflow takes as options. Every other is a header. */
const HARMLESS = ["stream", "max_redirects", "trust_env"];
const UNSUPPORTED = ["cert", "proxy", "proxies"];

const TRUST_ADVICE = "To trust a private certificate authority, set NODE_EXTRA_CA_CERTS on the worker.";
const ALWAYS_ON = {
  verify: TRUST_ADVICE,
  verify_ssl: TRUST_ADVICE,
  allow_redirects: "Redirects are followed, and credentials go only to the connection's origin.",
  check_response: "To accept a status outside 2xx, catch the error of ctx.call, which has a status.",
};

export interface Site {
  base: URL;
  /** For the origin of `base` alone. */
  headers: Headers;
  timeoutMs?: number;
}

export function siteOf(connection: Connection): Site {
  const { login, password = "", extra } = connection;
  const options = new Set(["timeout", ...Object.keys(ALWAYS_ON), ...HARMLESS, ...UNSUPPORTED]);
  const names = Object.keys(extra).filter((name) => !options.has(name));
  const extras = connectionExtras(connection, {
    read: [...names, "timeout", ...Object.keys(ALWAYS_ON)],
    harmless: HARMLESS,
  });
  refuseOtherThanDefault(extras);
  const headers = new Headers();
  for (const name of names) {
    const value = extras.text(name);
    if (value !== undefined) setHeader(headers, name, value);
  }
  if (login ?? (password && !headers.has("authorization"))) {
    headers.set("authorization", `Basic ${Buffer.from(`${login ?? ""}:${password}`).toString("base64")}`);
  }
  return {
    base: baseOf(connection, [...headers].length > 0),
    headers,
    timeoutMs: extras.text("timeout") === undefined ? undefined : timeoutMs(extras),
  };
}

/** Each of these is always on here, and `verify` takes no file of authorities. */
function refuseOtherThanDefault(extras: ConnectionExtras<string>): void {
  for (const [key, advice] of Object.entries(ALWAYS_ON)) {
    if (/^(true|1)$/i.test(extras.text(key) ?? "true")) continue;
    throw extras.refusal(`has the extra "${key}", which can only be true. Remove it. ${advice}`);
  }
}

function baseOf(connection: Connection, hasHeaders: boolean): URL {
  const { type, host, port, schema = "" } = connection;
  if (!host) throw unusable(connection, "has no host.");
  // In a connection's URI the path is the schema, so it holds either a scheme or a real path.
  const isScheme = /^https?$/i.test(schema);
  const scheme = isScheme ? schema : type === "https" ? type : "http";
  const base = URL.parse(host.includes("://") ? host : `${scheme}://${host}`);
  if (!base || !isWebAddress(base.href) || base.username || base.password) {
    throw unusable(connection, 'has a host that is neither a name nor a URL such as "https://example.com/v1".');
  }
  const isClearByDefault = base.protocol === "http:" && !isScheme && !host.includes("://");
  if (hasHeaders && isClearByDefault && !isLocalHost(base.hostname)) {
    throw unusable(
      connection,
      'has a login or headers, and does not say whether to encrypt them. Set its schema to "https", or to "http" to send them in the clear, or begin its host with one: "https://example.com".',
    );
  }
  if (port !== undefined) base.port = String(port);
  if (schema && !isScheme) base.pathname = joinPath(base.pathname, schema);
  return base;
}

export function joinPath(base: string, path: string): string {
  return `${base.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
}

/** Refuses without quoting the value, as fetch would. */
export function setHeader(headers: Headers, name: string, value: string): void {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw invalid(`${JSON.stringify(name)} is not the name of a header.`);
  if (/[^\t\x20-\x7e\xa0-\xff]/.test(value.trim())) {
    throw invalid(`The header ${name} holds a line break or another character that a header can't.`);
  }
  headers.set(name, value.trim());
}
