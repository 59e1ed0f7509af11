import type { ConnectionOptions } from "node:tls";
import pg from "pg";
import { readTls, TLS_PARAMETERS } from "./server-tls.ts";

export interface Host {
  /** For messages: it has no part of the password. */
  name: string;
  connection: pg.ClientConfig;
  /** Reads its files at each call, since certificates are renewed under a running process. Without it there is no TLS. */
  tls: (() => ConnectionOptions) | undefined;
}

export interface ServerAddress {
  hosts: [Host, ...Host[]];
  schema: string | undefined;
  /** How long each host has to answer. */
  connectTimeoutMs: number;
  /** False does not mean that there is none. */
  declaresPooler: boolean;
  needsChannelBinding: boolean;
}

/** An @ after the host means that a / ? or # cut the password short, and the rest would be taken for other parts. */
const URL_PARTS = /^postgres(?:ql)?:\/\/([^/?#]*@)?([^/?#@]*)(\/[^?#@]*)?(?:\?([^#@]*))?(?:#[^@]*)?$/;
const HOST_AND_PORT = /^(?:\[(.+)\]|([^:]*))(?::(.*))?$/;
const NOT_FOR_THE_DRIVER = ["host", "port", "sslnegotiation", ...TLS_PARAMETERS];

/** Reads a URL as libpq does, which unlike the driver takes several hosts. */
export function readServerUrl(url: string): ServerAddress {
  try {
    return read(url);
  } catch (error) {
    throw error instanceof TypeError || error instanceof URIError ? invalidUrl() : error;
  }
}

function read(url: string): ServerAddress {
  const [isUrl, login = "", authority = "", path = "/", query = ""] = URL_PARTS.exec(url) ?? [];
  if (!isUrl) throw invalidUrl();
  const parameters = new URLSearchParams(query);
  const forDriver = query.split("&").filter((pair) => !NOT_FOR_THE_DRIVER.includes(pair.split("=")[0] ?? ""));
  const binding = parameters.get("channel_binding") ?? "disable";
  if (!["disable", "prefer", "require"].includes(binding)) {
    throw new Error("In the database URL, channel_binding must be disable, prefer or require.");
  }
  const timeout = parameters.get("connect_timeout") ?? "0";
  if (!/^\d{1,5}$/.test(timeout)) throw new Error("In the database URL, connect_timeout must be a number of seconds.");

  const [first, ...others] = listHosts(authority, parameters).map((place): Host => {
    const pairs = [...forDriver, `host=${encodeURI(place.host)}`, `port=${place.port}`];
    const connectionString = `postgres://${login}${path}?${pairs.join("&")}`;
    // The driver fills in what is left out, from PGHOST and PGPORT or its defaults.
    const { host, port } = new pg.Client({ connectionString, ssl: true });
    const connection: pg.ClientConfig = {
      connectionString,
      fallback_application_name: "zonda",
      enableChannelBinding: binding !== "disable",
      ...(parameters.get("sslnegotiation") === "direct" && { sslnegotiation: "direct" }),
    };
    return { name: `${host}:${port}`, connection, tls: readTls(parameters, host) };
  });
  if (!first) throw invalidUrl();
  return {
    hosts: [first, ...others],
    schema: parameters.get("schema") || undefined,
    connectTimeoutMs: (Number(timeout) || 10) * 1_000,
    declaresPooler: parameters.get("pgbouncer") === "true",
    needsChannelBinding: binding === "require",
  };
}

/** From `a:5432,b:5433`, unless `?host=a,b` or `?port=5432,5433` overrides it. A single port serves every host. */
function listHosts(authority: string, parameters: URLSearchParams): { host: string; port: string }[] {
  const places = authority.split(",").map((place) => {
    const [isPlace, address, name = "", port = ""] = HOST_AND_PORT.exec(place) ?? [];
    if (isPlace === undefined) throw invalidUrl();
    return { host: decodeURIComponent(address ?? name), port };
  });
  const hosts = parameters.get("host")?.split(",") ?? places.map(({ host }) => host);
  const ports = parameters.get("port")?.split(",") ?? places.map(({ port }) => port);
  if (ports.some((port) => !/^\d*$/.test(port) || Number(port) > 65_535)) throw invalidUrl();
  if (ports.length > 1 && ports.length !== hosts.length) {
    throw new Error(`The database URL has ${ports.length} ports for ${hosts.length} hosts.`);
  }
  return hosts.map((host, index) => ({ host, port: ports[index] ?? ports[0] ?? "" }));
}

function invalidUrl(): Error {
  return new Error(
    "The database URL must look like postgres://user:password@host:5432/database, " +
      "with any / ? # or @ inside a part percent-encoded.",
  );
}
