import { LIMITS, readJson, RetryableError } from "@zonda/sdk/operator-kit";
import type { Site } from "./connection.ts";
import { type Answer, describeAnswer, exchange, isWebAddress, mediaType, retryAfterMs } from "./exchange.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may hold a key. */
const HARMLESS_HEADERS = new Set(["accept", "accept-language", "content-type", "user-agent"]);

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string;
}

export class HttpError extends RetryableError {
  override readonly name = "HttpError";
  readonly status: number;

  constructor(message: string, status: number, waitMs?: number) {
    super(message, waitMs);
    this.status = status;
  }
}

/** Gives the last answer, whatever its status. Once a redirect has left the first origin, no credentials are sent. */
export async function send(first: HttpRequest, site: Site | undefined, signal: AbortSignal): Promise<Answer> {
  const own = site?.base.origin === first.url.origin ? site.headers : [];
  let request = { ...first, headers: new Headers(Object.fromEntries([...own, ...first.headers])) };
  for (let redirects = 0; redirects <= LIMITS.redirects; redirects++) {
    const { url, ...init } = request;
    const answer = await exchange(url, init, { label: labelOf(request), signal, timeoutMs: site?.timeoutMs });
    const { status, headers } = answer.response;
    const location = REDIRECTS.has(status) ? headers.get("location") : null;
    const next = location === null ? null : URL.parse(location, url.href);
    if (!next || !isWebAddress(next.href) || next.username || next.password) return answer;
    request = redirected(request, status, next);
  }
  throw new Error(`${labelOf(first)} was redirected more than the limit of ${LIMITS.redirects} times.`);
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
export async function outputOf(request: HttpRequest, answer: Answer): Promise<unknown> {
  const { response, body } = answer;
  if (!response.ok) {
    const message = `${labelOf(request)} answered ${describeAnswer(answer)}`;
    throw new HttpError(message, response.status, retryAfterMs(response));
  }
  const { subtype, params } = mediaType(response);
  const isJson = subtype === "json" || subtype.endsWith("+json");
  try {
    const text = new TextDecoder(params.get("charset") ?? "utf-8", { fatal: true }).decode(body);
    if (!isJson) return text;
    return text === "" ? undefined : await readJson(text);
  } catch {
    // The parser's own message quotes a few characters, which may be part of a secret.
    const fault = isJson ? `is not JSON, though it says so. It is ${describeAnswer(answer)}` : "is not text.";
    throw new HttpError(`The answer to ${labelOf(request)} ${fault}`, response.status);
  }
}

/** Without the query, which often holds a key. */
function labelOf({ method, url }: HttpRequest): string {
  return `${method} ${url.origin}${url.pathname}`;
}
