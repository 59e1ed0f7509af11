import { readFile } from "node:fs/promises";

const DEFAULT_CONNECT_SECONDS = 30;
/** How long a server is given to stop a statement and hang up. A cancelled task has 2 s in all. */
export const CLOSE_MS = 1_500;

/** A field of a connection's `extra`. A URI gives numbers for what may be meant as text. */
export function setting(extra: Record<string, unknown>, name: string): string | undefined {
  const value = extra[name];
  if (value == null || value === "") return undefined;
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
  throw new Error(`Its extra "${name}" must be text.`);
}

/** A field of a connection's `extra` that is in seconds, 30 by default. */
export function millisecondsOf(
  extra: Record<string, unknown>,
  name: string,
  seconds = DEFAULT_CONNECT_SECONDS,
): number {
  const given = Number(setting(extra, name) ?? seconds);
  if (!(given >= 0)) throw new Error(`Its extra "${name}" must be a number of seconds.`);
  return Math.min(Math.round(given * 1000), 2 ** 31 - 1);
}

export type TlsMode = "disable" | "prefer" | "require" | "verify-ca" | "verify-full";

/** `modes` has the database's own name for each. A mode that is misspelled must not mean a weaker one. */
export function tlsMode(
  extra: Record<string, unknown>,
  name: string,
  modes: Record<string, TlsMode>,
): TlsMode | undefined {
  const given = setting(extra, name)?.toLowerCase();
  const mode = Object.entries(modes).find(([spelling]) => spelling.toLowerCase() === given)?.[1];
  if (given === undefined || mode) return mode;
  throw new Error(`Its extra "${name}" must be one of ${Object.keys(modes).join(", ")}.`);
}

/** Adds `advice` to a failure of TLS, for a connection that chose no mode. */
export function withTlsAdvice(error: unknown, advice: string): unknown {
  if (!(error instanceof Error) || !/certificate|support (SSL|secure)|identity|no pg_hba/i.test(error.message))
    return error;
  const reason = "A server on another machine must prove who it is, unless the connection says otherwise.";
  return new Error(`${error.message.replace(/\.$/, "")}. ${reason} ${advice}`, { cause: error });
}

export async function readTlsFiles(
  paths: Record<"ca" | "cert" | "key" | "crl", string | undefined>,
): Promise<Record<keyof typeof paths, Buffer | undefined>> {
  const read = (path?: string): Promise<Buffer | undefined> => (path ? readFile(path) : Promise.resolve(undefined));
  return {
    ca: await read(paths.ca),
    cert: await read(paths.cert),
    key: await read(paths.key),
    crl: await read(paths.crl),
  };
}
