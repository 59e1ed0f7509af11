import type { Connection } from "@zonda/sdk";
import type { ConnectionExtras } from "../connections/extras.ts";
import { requestToken } from "../connections/oauth.ts";

export const SIGN_IN = [
  "auth_type",
  "access_token",
  "client_id",
  "client_secret",
  "refresh_token",
  "tenant_id",
  "scope",
  "token_endpoint",
] as const;

type Extras = ConnectionExtras<(typeof SIGN_IN)[number] | "from_email">;
export type SignIn = { user: string; pass?: string } | { type: "OAuth2"; user: string; accessToken: string };

/** Nodemailer's `auth`. */
export async function signInOf(
  { login, password }: Connection,
  extras: Extras,
  signal: AbortSignal,
): Promise<SignIn | undefined> {
  const usesOAuth = extras.choice("auth_type", { basic: false, oauth2: true });
  if (!usesOAuth) return login === undefined ? undefined : { user: login, pass: password };
  const user = login ?? extras.text("from_email");
  if (!user) throw extras.refusal('needs a login or the extra "from_email", which is who signs in with OAuth 2.');
  return { type: "OAuth2", user, accessToken: extras.text("access_token") ?? (await newToken(extras, signal)) };
}

/** As in Airflow, it is Microsoft that is asked unless the connection says otherwise. */
function newToken(extras: Extras, signal: AbortSignal): Promise<string> {
  const [id, secret, refresh] = [extras.text("client_id"), extras.text("client_secret"), extras.text("refresh_token")];
  if (!id || !secret) {
    throw extras.refusal('uses OAuth 2, and so needs the extra "access_token", or "client_id" and "client_secret".');
  }
  const [own, tenant] = [extras.text("token_endpoint"), extras.text("tenant_id")];
  // Another maker's token must not be sent to Microsoft.
  if (refresh && !own && !tenant)
    throw extras.refusal('has a "refresh_token", and so needs "token_endpoint" or "tenant_id".');
  const endpoint =
    own ?? `https://login.microsoftonline.com/${encodeURIComponent(tenant ?? "common")}/oauth2/v2.0/token`;
  const form = {
    grant_type: refresh ? "refresh_token" : "client_credentials",
    client_id: id,
    client_secret: secret,
    refresh_token: refresh,
    scope: extras.text("scope") ?? (refresh ? undefined : "https://outlook.office.com/.default"),
  };
  return requestToken(extras, { endpoint, form }, signal);
}
