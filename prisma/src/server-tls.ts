import { existsSync, readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";

export const TLS_PARAMETERS = ["ssl", "sslmode", "sslrootcert", "sslcert", "sslkey", "sslpassword", "uselibpqcompat"];

type Mode = "disable" | "no-verify" | "verify-ca" | "verify-full";

/** libpq checks nothing in the last three, and hosts put `require` in every URL that they hand out. */
const MODES = new Map<string, Mode>([
  ["disable", "disable"],
  ["no-verify", "no-verify"],
  ["verify-ca", "verify-ca"],
  ["verify-full", "verify-full"],
  ["require", "verify-full"],
  ["prefer", "verify-full"],
  ["allow", "verify-full"],
]);

/** The values of the driver's own `ssl` parameter. */
const DRIVER_MODES = new Map([
  ["true", "verify-full"],
  ["1", "verify-full"],
  ["false", "disable"],
  ["0", "disable"],
]);

/** Where Debian, Red Hat, and Alpine and macOS keep the authorities that they trust. Node 20 has no call for them. */
const SYSTEM_AUTHORITIES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/cert.pem",
];

/** A path is that of a Unix socket. */
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|::1|\/.*)$/i;

/** A server on another machine must prove who it is, unless the URL or PGSSLMODE says otherwise. */
export function readTls(parameters: URLSearchParams, host: string): (() => ConnectionOptions) | undefined {
  const mode = readMode(parameters, host);
  const root = parameters.get("sslrootcert");
  if (root === "system" && mode !== "verify-full") {
    throw new Error("In the database URL, sslrootcert=system needs sslmode=verify-full.");
  }
  // As in libpq, a Unix socket has no TLS whatever the mode.
  if (mode === "disable" || host.startsWith("/")) return undefined;
  const read = (path: string | null | undefined): Buffer | undefined => (path ? readFileSync(path) : undefined);
  return () => ({
    ca: read(root === "system" ? process.env.SSL_CERT_FILE || SYSTEM_AUTHORITIES.find(existsSync) : root),
    cert: read(parameters.get("sslcert")),
    key: read(parameters.get("sslkey")),
    passphrase: parameters.get("sslpassword") ?? undefined,
    ...(mode === "no-verify" && { rejectUnauthorized: false }),
    // Anyone can have a certificate from a public authority, so with those the name is always checked.
    ...(mode === "verify-ca" && root && { checkServerIdentity: () => undefined }),
  });
}

function readMode(parameters: URLSearchParams, host: string): Mode {
  const ssl = parameters.get("ssl") ?? "";
  const hasFiles = ["sslrootcert", "sslcert", "sslkey"].some((name) => parameters.get(name));
  const isImplied = hasFiles || parameters.get("sslnegotiation") === "direct";
  const asked = parameters.get("sslmode") || (DRIVER_MODES.get(ssl) ?? ssl) || (isImplied && "verify-full");
  if (!asked) return MODES.get(process.env.PGSSLMODE ?? "") ?? (THIS_MACHINE.test(host) ? "disable" : "verify-full");
  if (parameters.get("uselibpqcompat") === "true" && ["require", "prefer"].includes(asked)) {
    return asked === "require" && parameters.get("sslrootcert") ? "verify-ca" : "no-verify";
  }
  const mode = MODES.get(asked);
  if (mode) return mode;
  throw new Error(`In the database URL, sslmode must be one of ${[...MODES.keys()].join(", ")}.`);
}

export function withTlsAdvice(reason: string): string {
  if (!/certificate|does not support SSL/.test(reason)) return reason;
  const choices =
    "sslrootcert=<the file of its authority>, with sslmode=verify-ca if its certificate has another name, " +
    "or sslmode=no-verify to encrypt with no check, or sslmode=disable for no TLS";
  return `${reason.replace(/\.$/, "")}. The server must prove who it is, unless the URL says otherwise. Give it ${choices}.`;
}
