import pg from "pg";

export interface ServerAddress {
  /** For messages: it has no part of the password. */
  name: string;
  connection: pg.ClientConfig;
}

/** A path is that of a Unix socket. */
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|::1|\/.*)$/i;

/** A server on another machine must prove who it is, unless the URL or PGSSLMODE says otherwise. */
export function readServerUrl(url: string): ServerAddress {
  const { host, port } = parse(url);
  // The driver takes any PGSSLMODE that it does not know for "disable".
  const isWaived = THIS_MACHINE.test(host) || ["disable", "no-verify"].includes(process.env.PGSSLMODE ?? "");
  // What the URL says of TLS overrides `ssl`.
  const connection = { connectionString: url, fallback_application_name: "zonda", ...(!isWaived && { ssl: true }) };
  return { name: `${host}:${port}`, connection };
}

export function withTlsAdvice(reason: string): string {
  if (!/certificate|does not support SSL/.test(reason)) return reason;
  const choices =
    "sslrootcert=<the file of its authority>, or sslmode=no-verify to encrypt with no check, or sslmode=disable for no TLS";
  return `${reason.replace(/\.$/, "")}. The server must prove who it is, unless the URL says otherwise. Give it ${choices}.`;
}

function parse(url: string): pg.Client {
  const invalid = new Error(
    "The database URL must look like postgres://user:password@host:5432/database, " +
      "with any / ? # or @ inside a part percent-encoded.",
  );
  // An @ after the host means that a / ? or # cut the password short, and the rest would be taken for other parts.
  if (!/^postgres(ql)?:\/\/[^/?#]*([/?#][^@]*)?$/.test(url)) throw invalid;
  try {
    return new pg.Client(url);
  } catch (error) {
    throw error instanceof TypeError || error instanceof URIError ? invalid : error;
  }
}
