import { MIMEType } from "node:util";
import { isPlainObject, LIMITS } from "@zonda/sdk/operator-kit";
import type { Response } from "undici";
import { dispatcherFor, type Route } from "./route.ts";

const EXCERPT_CHARS = 1_000;
/** Secrets are masked before a message is cut to be stored, and half of one would not be recognised. */
const LONGEST_LINE = 100_000;

export interface Answer {
  response: Response;
  body: Buffer;
  /** The body in the charset that the answer names, or else in UTF-8. Nothing if it is not that. */
  text?: string;
  wasRedirected?: boolean;
}

export interface Exchange {
  /** Stands for the request in errors, since a URL may hold a secret. */
  label: string;
  signal: AbortSignal;
  timeoutMs?: number;
  route?: Route;
}

/** One request and all of its answer. A redirect is not followed. */
export async function exchange(
  url: URL,
  init: { method: string; headers?: Headers; body?: string },
  { label, signal, timeoutMs, route }: Exchange,
): Promise<Answer> {
  const { fetch } = await import("undici");
  const deadline = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  try {
    const either = deadline ? AbortSignal.any([signal, deadline]) : signal;
    const [headers, dispatcher] = [[...(init.headers ?? [])], await dispatcherFor(url, route)];
    const response = await fetch(url, { ...init, headers, dispatcher, redirect: "manual", signal: either });
    const body = await boundedBody(response);
    return { response, body, text: await decoded(body, response) };
  } catch (error) {
    signal.throwIfAborted();
    if (deadline?.aborted) throw new Error(`${label} took longer than the connection's timeout.`, { cause: error });
    throw new Error(`${label} failed.`, { cause: error });
  }
}

async function boundedBody({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const stream: AsyncIterable<Uint8Array> | Uint8Array[] = body ?? [];
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > LIMITS.responseBytes) {
      throw new RangeError(`The response is larger than the limit of ${LIMITS.responseBytes / 2 ** 20} MiB.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function decoded(body: Buffer, response: Response): Promise<string | undefined> {
  // Node's own gets windows-1252, and so ISO-8859-1, wrong: "€" becomes a control character.
  const { TextDecoder } = await import("@exodus/bytes/encoding.js");
  try {
    return new TextDecoder(mediaType(response).params.get("charset") ?? "utf-8", { fatal: true }).decode(body);
  } catch {
    return undefined;
  }
}

export function mediaType({ headers }: Response): MIMEType {
  try {
    return new MIMEType(headers.get("content-type") ?? "");
  } catch {
    return new MIMEType("text/plain");
  }
}

/** Of an answer that is a JSON object. Any other has none. */
export function fieldsOf({ text = "" }: Answer): Record<string, unknown> {
  try {
    const fields: unknown = JSON.parse(text);
    return isPlainObject(fields) ? fields : {};
  } catch {
    return {};
  }
}

/** The status, and the first lines of the body. */
export function describeAnswer({ response, body, text: whole }: Answer): string {
  const text = (whole ?? body.toString("utf8", 0, 4 * LONGEST_LINE)).trim();
  const lineEnd = text.indexOf("\n", EXCERPT_CHARS);
  const start = text.slice(0, lineEnd < 0 ? LONGEST_LINE : Math.min(lineEnd, LONGEST_LINE));
  const status = `${response.status} ${response.statusText}`.trim();
  return start ? `${status}: ${start}${start === text ? "" : "…"}` : status;
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text);
}
