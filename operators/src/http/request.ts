import { LIMITS, readJson } from "@zonda/sdk/operator-kit";
import type { Site } from "./connection.ts";
import { type Answer, describeAnswer, exchange, isWebAddress, mediaType } from "./exchange.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may hold a key. */
const HARMLESS_HEADERS = new Set(["accept", "accept-language", "content-type", "user-agent"]);

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string;
}

export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;
  /** The time that the answer's `Retry-After` named. */
  readonly retryAt: Date | undefined;

  constructor(message: string, status: number, waitMs?: number) {
    super(message);
    this.status = status;
    this.retryAt = waitMs === undefined ? undefined : new Date(Date.now() + waitMs);
  }
}

/** Gives the last answer, whatever its status. Once a redirect has left the first origin, no credentials are sent. */
export async function send(first: HttpRequest, site: Site | undefined, signal: AbortSignal): Promise<Answer> {
  const own = site?.base.origin === first.url.origin ? site.headers : [];
  let request = { ...first, headers: new Headers(Object.fromEntries([...own, ...first.headers])) };
  const most = Math.min(site?.maxRedirects ?? Infinity, LIMITS.redirects);
  for (let redirects = 0; redirects <= most; redirects++) {
    const { url, ...init } = request;
    const route = site?.base.origin === url.origin ? site.route : { ...site?.route, tls: undefined };
    const answer = await exchange(url, init, { label: labelOf(request), signal, timeoutMs: site?.timeoutMs, route });
    const { status, headers } = answer.response;
    const location = REDIRECTS.has(status) && site?.followsRedirects !== false ? headers.get("location") : null;
    const next = location === null ? null : URL.parse(location, url.href);
    if (!next || !isWebAddress(next.href) || next.username || next.password)
      return { ...answer, wasRedirected: redirects > 0 };
    request = redirected(request, status, next);
  }
  throw new Error(`${labelOf(first)} was redirected more than the limit of ${most} times.`);
}

function redirected(request: HttpRequest, status: number, url: URL): HttpRequest {
  const isSameOrigin = url.origin === request.url.origin;
  const headers = new Headers([...request.headers].filter(([name]) => isSameOrigin || HARMLESS_HEADERS.has(name)));
  // A browser does this after a 301 too, and so reports success for data that it never delivered.
  const becomesGet = status === 303 ? request.method !== "HEAD" : status === 302 && request.method === "POST";
  if (!becomesGet) return { ...request, url, headers };
  headers.delete("content-type");
  return { url, method: "GET", headers };
}

/** JSON if the answer says that it is, and otherwise text. */
export async function outputOf(request: HttpRequest, answer: Answer, checksStatus = true): Promise<unknown> {
  const { response, text } = answer;
  if (checksStatus && !response.ok) throw statusError(request, answer);
  const fault = (what: string): Error => new HttpError(`The answer to ${labelOf(request)} ${what}`, response.status);
  const { subtype, params } = mediaType(response);
  if (text === undefined) throw fault(`is not text in the charset ${params.get("charset") ?? "UTF-8"}.`);
  if (subtype !== "json" && !subtype.endsWith("+json")) return text;
  try {
    return text === "" ? undefined : await readJson(text);
  } catch {
    // The parser's own message quotes a few characters, which may be part of a secret.
    throw fault(`is not JSON, though it says so. It is ${describeAnswer(answer)}`);
  }
}

export function statusError(request: HttpRequest, answer: Answer, waitMs?: number): HttpError {
  return new HttpError(`${labelOf(request)} answered ${describeAnswer(answer)}`, answer.response.status, waitMs);
}

/** Without the query, which often holds a key. */
function labelOf({ method, url }: HttpRequest): string {
  return `${method} ${url.origin}${url.pathname}`;
}
