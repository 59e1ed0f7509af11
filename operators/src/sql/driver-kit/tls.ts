import { readFile } from "node:fs/promises";

export type TlsMode = "disable" | "prefer" | "require" | "verify-ca" | "verify-full";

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
