import { createPrivateKey } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Connection } from "@zonda/sdk";
import type * as Snowflake from "snowflake-sdk";
import { importClient } from "../client-packages/import-client.ts";
import { isLocalHost } from "../connections/local-host.ts";
import { requestToken } from "../connections/oauth.ts";
import type { SnowflakeExtras } from "./extras.ts";

/** The client reads these as it loads. Without the first it asks the metadata services of three clouds who it is. */
const QUIET = {
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: "true",
  SNOWFLAKE_DISABLE_MINICORE: "true",
  SF_TELEMETRY_DISABLE_CONNECTION_SHAPE: "true",
};
/** The others open a browser, or ask a host that the connection does not name. */
const AUTHENTICATORS = {
  snowflake: "SNOWFLAKE",
  snowflake_jwt: "SNOWFLAKE_JWT",
  oauth: "OAUTH",
  programmatic_access_token: "PROGRAMMATIC_ACCESS_TOKEN",
};
const GRANTS = { refresh_token: "refresh_token", client_credentials: "client_credentials", password: "password" };

/** A client that has not yet connected. Reads a connection as Airflow's hook does. */
export async function clientOf(
  connection: Connection,
  extras: SnowflakeExtras,
  signal: AbortSignal,
): Promise<Snowflake.Connection> {
  const { account, accessUrl, origin } = addressOf(connection, extras);
  const signIn = await signInOf(connection, extras, origin, signal);

  Object.assign(process.env, QUIET);
  const sdk = await importClient<typeof Snowflake>("snowflake-sdk", "Snowflake");
  // It would write snowflake.log into the working folder.
  sdk.configure({ logLevel: "OFF", logFilePath: "STDOUT" });
  // oxlint-disable-next-line typescript/no-deprecated -- It is the only switch for as long as the client has OCSP.
  sdk.configure({ disableOCSPChecks: true });
  return sdk.createConnection({
    account,
    accessUrl,
    ...signIn,
    proxyHost: extras.text("proxy_host"),
    proxyPort: extras.count("proxy_port"),
    proxyUser: extras.text("proxy_user"),
    proxyPassword: extras.text("proxy_password"),
    // Unless it is given, the account's own setting holds.
    clientSessionKeepAlive:
      extras.raw("client_session_keep_alive") === undefined ? undefined : extras.flag("client_session_keep_alive"),
    clientSessionKeepAliveHeartbeatFrequency: extras.count("client_session_keep_alive_heartbeat_frequency"),
    database: extras.text("database"),
    schema: connection.schema,
    warehouse: extras.text("warehouse"),
    role: extras.text("role"),
    application: "Zonda",
    clientStoreTemporaryCredential: false,
    // So that it takes no integer for rounded, and reports none.
    jsTreatIntegerAsBigInt: true,
    representNullAsStringNull: false,
    resultPrefetch: 1,
  });
}

/** `accessUrl` is set only if the connection names a host. */
export function addressOf(
  connection: Connection,
  extras: SnowflakeExtras,
): { account: string; accessUrl?: string; origin: string } {
  const { host, port } = connection;
  const account = extras.text("account");
  if (!account || !/^[\w.-]+$/.test(account + (extras.text("region") ?? "")))
    throw extras.refusal('needs the extra "account", such as myorg-myaccount.');
  const address = extras.text("host") ?? host;
  const protocol = extras.text("protocol") ?? "https";
  if (protocol !== "https" && !(protocol === "http" && address && isLocalHost(address))) {
    throw extras.refusal('has an extra "protocol" that must be https, or http for an emulator on localhost.');
  }
  // The name of an account is followed by its region, unless that is the default one.
  const region = extras.text("region");
  const fullName = region && region !== "us-west-2" && !account.includes(".") ? `${account}.${region}` : account;
  const accessUrl = address && `${protocol}://${address}:${extras.text("port") ?? port ?? 443}`;
  return { account: fullName, accessUrl, origin: accessUrl ?? `https://${fullName}.snowflakecomputing.com` };
}

export async function signInOf(
  { login, password }: Connection,
  extras: SnowflakeExtras,
  origin: string,
  signal: AbortSignal,
): Promise<Partial<Snowflake.ConnectionOptions>> {
  const privateKey = await privateKeyOf(extras.text("private_key_file"), extras.text("private_key_content"), password);
  if (privateKey) return { authenticator: "SNOWFLAKE_JWT", username: login, privateKey };
  const refreshToken = extras.text("refresh_token");
  const authenticator = refreshToken ? "OAUTH" : (extras.choice("authenticator", AUTHENTICATORS) ?? "SNOWFLAKE");
  if (authenticator === "SNOWFLAKE") return { authenticator, username: login, password };
  const grant = extras.choice("grant_type", GRANTS) ?? (refreshToken && "refresh_token");
  if (authenticator !== "OAUTH" || !grant) {
    return { authenticator, username: login, token: extras.text("token") ?? password };
  }
  if (!login || !password)
    throw extras.refusal("needs the OAuth client's id as its login, and its secret as its password.");
  const form = {
    grant_type: grant,
    scope: extras.text("scope"),
    refresh_token: refreshToken,
    username: extras.text("oauth_username"),
    password: extras.text("oauth_password"),
  };
  const endpoint = extras.text("token_endpoint") ?? `${origin}/oauth/token-request`;
  return {
    authenticator,
    token: await requestToken(extras, { endpoint, form, basic: `${login}:${password}` }, signal),
  };
}

/** The content is PEM, or that in base64. With a key, the connection's password is its passphrase. */
async function privateKeyOf(path?: string, content?: string, passphrase?: string): Promise<string | undefined> {
  if (path && content) throw new Error('Give only one of the extras "private_key_file" and "private_key_content".');
  const key = path
    ? await readFile(path)
    : content?.includes("-----")
      ? content
      : content && Buffer.from(content, "base64");
  if (!key) return undefined;
  try {
    return createPrivateKey({ key, passphrase: passphrase ?? "" })
      .export({ type: "pkcs8", format: "pem" })
      .toString();
  } catch (cause) {
    throw new Error("Its private key can't be read. It must be PEM, with any passphrase as the password.", { cause });
  }
}
