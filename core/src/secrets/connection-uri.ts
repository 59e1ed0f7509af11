import { invalid } from "../errors/refusal.ts";
import { parseExactJson } from "../values/exact-json.ts";
import { type ConnectionDefinition, toDefinition } from "./definition.ts";
import { jsonObject } from "./files/entry.ts";

// Not the URL class: Airflow allows no host after a password, and a second scheme as part of the host.
const URI =
  /^(?<type>[a-z][a-z\d+.-]*):(?:\/\/(?<protocol>[a-z][a-z\d+.-]*:\/\/)?(?<authority>[^/?#]*)(?<path>[^?#]*))?(?:\?(?<query>[^#]*))?(?:#(?<fragment>.*))?$/is;
const HOST_AND_PORT = /^(?:\[(?<address>[^[\]]*)\]|(?<name>[^[\]:]*))(?::(?<port>\d*))?$/;
const WHOLE_EXTRA = "__extra__";
const ESCAPE_HINT = "In a login or password, write / as %2F, ? as %3F and # as %23.";

export function readConnectionUri(text: string): ConnectionDefinition {
  const parts = URI.exec(text)?.groups;
  if (!parts) {
    throw invalid("it is neither JSON nor a URI like type://login:password@host:port/schema. Write _ in a type as -.");
  }
  const { type, protocol = "", authority = "", path = "", query = "", fragment = "" } = parts;
  const pairs = query.split("&").flatMap((pair) => (pair === "" ? [] : [splitAt(pair, "=")]));
  if (authority !== "" && [path, fragment, ...pairs.map(([key]) => key)].some((part) => part.includes("@"))) {
    throw invalid(`it has an @ after its host. ${ESCAPE_HINT} Anywhere else, write @ as %40.`);
  }

  const at = authority.lastIndexOf("@");
  const place = HOST_AND_PORT.exec(authority.slice(at + 1))?.groups;
  if (!place) throw invalid(`its host and port cannot be read. ${ESCAPE_HINT}`);
  const [login, password] = splitAt(authority.slice(0, Math.max(at, 0)), ":");
  const host = place.address ?? place.name ?? "";
  return toDefinition({
    type,
    // One with a slash is a path or a URL, whose case matters.
    host: protocol.toLowerCase() + decode(/%2F/i.test(host) ? host : host.toLowerCase()),
    port: place.port,
    login: decode(login),
    password: decode(password),
    schema: decode(path.slice(1)),
    extra: readExtra(new Map(pairs.map(([key, value]) => [decodeField(key), decodeField(value)]))),
  });
}

/** What `readConnectionUri` reads back as the same fields. */
export function writeConnectionUri(
  parts: Omit<ConnectionDefinition, "extra"> & { extra: Record<string, unknown> },
): string {
  const { type, host = "", port, login = "", password, schema, extra } = parts;
  const { protocol = "", name = host } = /^(?<protocol>[a-z]+:\/\/)(?<name>[^/]*)$/.exec(host)?.groups ?? {};
  const user = encodeURIComponent(login) + (password === undefined ? "" : `:${encodeURIComponent(password)}`);
  return [
    `${type.replaceAll("_", "-")}://${protocol}`,
    user === "" ? "" : `${user}@`,
    writeHost(name),
    port === undefined ? "" : `:${port}`,
    schema === undefined ? "" : `/${encodeURIComponent(schema)}`,
    writeExtra(extra),
  ].join("");
}

function writeHost(host: string): string {
  if (/^[\da-f.]*:[\da-f.]*:[\da-f.:]*$/.test(host)) return `[${host}]`;
  if (host.includes("/")) return encodeURIComponent(host);
  // Only an escaped capital is read back as one.
  return host.replace(/[^a-z\d._-]+/g, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

/** A value that is JSON stands for what it says, and any other for itself. */
function readExtra(query: Map<string, string>): string {
  const asJson = (value: string): string => (parseExactJson(value) === undefined ? JSON.stringify(value) : value);
  return query.get(WHOLE_EXTRA) ?? jsonObject(Array.from(query, ([key, value]) => [key, asJson(value)]));
}

function writeExtra(extra: Record<string, unknown>): string {
  const isFlat = Object.entries(extra).every(
    ([key, value]) =>
      key !== WHOLE_EXTRA &&
      (typeof value === "string" ? parseExactJson(value) === undefined : typeof value !== "object"),
  );
  const pairs = Object.entries(isFlat ? extra : { [WHOLE_EXTRA]: JSON.stringify(extra) });
  const query = new URLSearchParams(pairs.map(([key, value]): [string, string] => [key, String(value)]));
  return pairs.length === 0 ? "" : `?${query.toString()}`;
}

function splitAt(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

/** A % that begins no escape stands for itself. */
function decode(text: string): string {
  try {
    return text.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  } catch {
    throw invalid("it has a % escape that is not UTF-8. Write % itself as %25.");
  }
}

function decodeField(text: string): string {
  return decode(text.replaceAll("+", " "));
}
