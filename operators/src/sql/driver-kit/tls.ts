import { readIfNamed } from "../../connections/tls-files.ts";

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
  return {
    ca: await readIfNamed(paths.ca),
    cert: await readIfNamed(paths.cert),
    key: await readIfNamed(paths.key),
    crl: await readIfNamed(paths.crl),
  };
}
