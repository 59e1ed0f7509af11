import type { Connection } from "@zonda/sdk";
import { invalid } from "@zonda/sdk/operator-kit";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { timeoutMs } from "../connections/timeout.ts";
import { unusable } from "../connections/unusable.ts";
import { isWebAddress } from "./exchange.ts";
import type { Route } from "./route.ts";

/** The extras that Airflow takes as options. Every other is a header. */
const ROUTE = ["proxy", "proxies", "trust_env", "verify", "verify_ssl", "cert"] as const;
const OPTIONS = {
  read: [...ROUTE, "timeout", "allow_redirects", "max_redirects", "check_response"],
  harmless: ["stream"],
  advice: { srv_lookup: "Give the server's own host and port." },
};

export interface Site {
  base: URL;
  /** For the origin of `base` alone. */
  headers: Headers;
  timeoutMs?: number;
  /** Its `tls` too is for that origin alone. */
  route: Route;
  followsRedirects: boolean;
  maxRedirects?: number;
  checksStatus: boolean;
}

export function siteOf(connection: Connection): Site {
  const { login, password = "", extra } = connection;
  const options = new Set([...OPTIONS.read, ...OPTIONS.harmless, ...Object.keys(OPTIONS.advice)]);
  const names = Object.keys(extra).filter((name) => !options.has(name));
  const extras = connectionExtras(connection, { ...OPTIONS, read: [...names, ...OPTIONS.read] });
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
    route: routeOf(extras),
    followsRedirects: extras.flag("allow_redirects", true),
    maxRedirects: extras.count("max_redirects"),
    checksStatus: extras.flag("check_response", true),
  };
}

function routeOf(extras: ConnectionExtras<string>): Route {
  const name = extras.raw("proxies") === undefined ? "proxy" : "proxies";
  const byScheme = extras.hasFields(name) ? extras.within(name, { read: ["http", "https", "all"] }) : undefined;
  const all = byScheme ? byScheme.text("all") : extras.text(name);
  // One file that holds the certificate and its key, or a list of the two.
  const pair = extras.hasFields("cert") ? extras.within("cert", { read: ["0", "1"] }) : undefined;
  const cert = pair ? pair.text("0") : extras.text("cert");
  return {
    proxies: { http: byScheme?.text("http") ?? all, https: byScheme?.text("https") ?? all },
    ignoresEnvironment: !extras.flag("trust_env", true),
    tls: { verify: extras.text("verify") ?? extras.text("verify_ssl"), cert, key: pair?.text("1") ?? cert },
  };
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
