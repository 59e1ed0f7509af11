import { exchange, fieldsOf } from "../http/exchange.ts";
import type { ConnectionExtras } from "./extras.ts";
import { isLocalHost } from "./local-host.ts";

const TIMEOUT_MS = 30_000;

export interface TokenRequest {
  endpoint: string;
  form: Record<string, string | undefined>;
  /** The client's id and secret, for a server that takes them as Basic authentication and not in the form. */
  basic?: string;
}

/** Asks an OAuth 2 server for an access token. */
export async function requestToken(
  extras: Pick<ConnectionExtras<string>, "refusal">,
  { endpoint, form, basic }: TokenRequest,
  signal: AbortSignal,
): Promise<string> {
  const url = URL.parse(endpoint);
  const isSafe = url?.protocol === "https:" || (url?.protocol === "http:" && isLocalHost(url.hostname));
  if (!url || !isSafe || url.username || url.password) {
    throw extras.refusal('has a "token_endpoint" that must be an https URL with no login.');
  }
  const headers = new Headers({ "content-type": "application/x-www-form-urlencoded", accept: "application/json" });
  if (basic) headers.set("authorization", `Basic ${Buffer.from(basic).toString("base64")}`);
  const fields = Object.entries(form).filter((field): field is [string, string] => field[1] !== undefined);
  const label = `The request to ${url.origin} for an OAuth token`;
  const request = { method: "POST", headers, body: new URLSearchParams(fields).toString() };
  const answer = await exchange(url, request, { label, signal, timeoutMs: TIMEOUT_MS });
  const { access_token: token, error, error_description: description } = fieldsOf(answer);
  if (answer.response.ok && typeof token === "string") return token;
  // The rest of the body may hold tokens, which nothing would mask.
  const reasons = [error, description].filter((each) => typeof each === "string");
  throw new Error([`${label} was answered with ${answer.response.status} and no token`, ...reasons].join(": "));
}
