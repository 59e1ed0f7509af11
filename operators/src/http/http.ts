import type { Context, Lazy, Operator } from "@zonda/sdk";
import {
  invalid,
  LIMITS,
  makeOperator,
  namesOfTexts,
  read,
  type Reader,
  required,
  writeJson,
  wrong,
} from "@zonda/sdk/operator-kit";
import { setHeader, siteOf } from "./connection.ts";
import type { Answer } from "./exchange.ts";
import { outputOf, send, statusError } from "./request.ts";
import { retryAfterMs, sendThroughShortWaits } from "./retry-after.ts";
import { requestUrl } from "./url.ts";

type QueryValue = string | number | bigint | boolean;

const httpMethod: Reader<string> = (value, name) => {
  if (typeof value === "string" && /^[a-z]+$/i.test(value)) return value.toUpperCase();
  throw wrong(name, 'a method such as "POST"', value);
};

const queryValues: Reader<string[]> = (value, name) =>
  Array.isArray(value)
    ? value.map((each, index) => read.scalarText(each, `${name}[${index}]`))
    : [read.scalarText(value, name)];

const READERS = {
  connection: read.exactString,
  url: read.textParts,
  method: httpMethod,
  query: read.recordOf(queryValues),
  headers: read.recordOf(read.scalarText),
  json: read.asGiven,
  form: read.recordOf(queryValues),
};

/**
 * Makes a request. The output is the answer's JSON or else its text, and `T` is unchecked. A status outside 2xx fails.
 *
 * @example
 * http<Order[]>({ connection: "shop", url: text`/regions/${d.params.region}/orders`, query: { day: d.run.ds } });
 */
export function http<T = unknown>(
  request: Lazy<{
    /** Gives the base URL, and credentials that go to its origin alone. */
    connection?: string;
    /** Whole, or a path below the connection's. The values in a Text's holes are percent-encoded. */
    url: string;
    /** Default "GET", or "POST" with `json` or `form`. */
    method?: string;
    /** A list repeats its name, as in `id=1&id=2`. */
    query?: Record<string, QueryValue | readonly QueryValue[] | undefined>;
    /** The request's headers, by name. */
    headers?: Record<string, string>;
    /** The body, sent as JSON. */
    json?: unknown;
    /** In place of `json`: the body, sent as the fields of a form. An OAuth token is asked for this way. */
    form?: Record<string, QueryValue | readonly QueryValue[] | undefined>;
  }>,
): Operator<T>;
export function http(request: unknown): Operator<unknown> {
  return makeOperator(http, "http", () => {
    const args = read.optionsAtLoad(READERS)(request, "options");
    required(args["url"], "url");
    return {
      color: "#2f80ed",
      args,
      keepText: namesOfTexts(args, "url"),
      listSeparator: ",",
      run,
    };
  });
}

async function run(args: unknown, ctx: Context): Promise<unknown> {
  const { connection, url, json, form, query = {}, ...given } = read.options(READERS)(args, "options");
  const site = connection === undefined ? undefined : siteOf(await ctx.connection(connection));
  if (form && json !== undefined) throw invalid("A request has one body. Give json or form, and not both.");
  const body = form ? formText(form) : json === undefined ? undefined : writeJson(json, "json");
  const method = given.method ?? (body === undefined ? "GET" : "POST");
  if (body !== undefined && (method === "GET" || method === "HEAD")) {
    throw invalid(`A ${method} can't send ${form ? "a form" : "json"}.`);
  }
  const headers = new Headers();
  // A connection's own content type is that of its JSON, and a form is none.
  if (form) headers.set("content-type", "application/x-www-form-urlencoded");
  else if (body !== undefined && !site?.headers.has("content-type")) headers.set("content-type", "application/json");
  for (const [name, value] of Object.entries(given.headers ?? {})) setHeader(headers, name, value);
  const request = { url: requestUrl(required(url, "url"), query, site?.base), method, headers, body };
  const { answer, waitMs } = await sendThroughShortWaits(
    () => send(request, site, ctx.signal),
    (sent) => (site?.checksStatus !== false && isSafeToRepeat(method, sent) ? retryAfterMs(sent.response) : undefined),
    LIMITS.httpWaitMs,
    ctx.signal,
  );
  if (waitMs !== undefined) ctx.retryAt(`${waitMs}ms`, statusError(request, answer, waitMs));
  return outputOf(request, answer, site?.checksStatus);
}

/** A request that changes something must have been refused: after another failure, or a redirect, it may have been done. */
function isSafeToRepeat(method: string, { response: { status }, wasRedirected }: Answer): boolean {
  if (method === "GET" || method === "HEAD") return status >= 400;
  return !wasRedirected && ((status >= 400 && status < 500) || status === 503);
}

function formText(form: Record<string, string[]>): string {
  const fields = Object.entries(form).flatMap(([name, values]) =>
    values.map((value): [string, string] => [name, value]),
  );
  return new URLSearchParams(fields).toString();
}
