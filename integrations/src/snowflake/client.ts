import { createPrivateKey } from "node:crypto";
import { readFile } from "node:fs/promises";
import type * as Snowflake from "snowflake-sdk";
import { type Connection, connectionExtra, importClient } from "zonda";

/** The client reads these as it loads. Without the first it asks the metadata services of three clouds who it is. */
const QUIET = {
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: "true",
  SNOWFLAKE_DISABLE_MINICORE: "true",
  SF_TELEMETRY_DISABLE_CONNECTION_SHAPE: "true",
};
/** The others open a browser, or ask a host that the connection does not name. */
const AUTHENTICATORS = ["SNOWFLAKE", "SNOWFLAKE_JWT", "OAUTH", "PROGRAMMATIC_ACCESS_TOKEN"];

/** A client that has not yet connected. Reads a connection as Airflow's hook does. */
export async function clientOf({
  host,
  port,
  login,
  password,
  schema,
  extra,
}: Connection): Promise<Snowflake.Connection> {
  const setting = (name: string): string | undefined =>
    connectionExtra(extra, name) ?? connectionExtra(extra, `extra__snowflake__${name}`);
  const account = setting("account");
  if (!account) throw new Error('It needs the extra "account", such as myorg-myaccount.');
  const privateKey = await privateKeyOf(setting("private_key_file"), setting("private_key_content"), password);
  const authenticator = privateKey ? "SNOWFLAKE_JWT" : (setting("authenticator")?.toUpperCase() ?? "SNOWFLAKE");
  if (!AUTHENTICATORS.includes(authenticator))
    throw new Error(`Its extra "authenticator" must be one of ${AUTHENTICATORS.join(", ").toLowerCase()}.`);
  const address = setting("host") ?? host;
  const protocol = setting("protocol") ?? "https";
  if (protocol !== "https" && !(protocol === "http" && /^(localhost|127\.0\.0\.1)$/.test(address ?? "")))
    throw new Error('Its extra "protocol" must be https, or http for an emulator on localhost.');

  Object.assign(process.env, QUIET);
  const sdk = await importClient<typeof Snowflake>("snowflake-sdk", "Snowflake");
  // It would write snowflake.log into the working folder.
  sdk.configure({ logLevel: "OFF", logFilePath: "STDOUT" });
  // oxlint-disable-next-line typescript/no-deprecated -- It is the only switch for as long as the client has OCSP.
  sdk.configure({ disableOCSPChecks: true });
  // The name of an account is followed by its region, unless that is the default one.
  const region = setting("region");
  return sdk.createConnection({
    account: region && region !== "us-west-2" && !account.includes(".") ? `${account}.${region}` : account,
    accessUrl: address && `${protocol}://${address}:${setting("port") ?? port ?? 443}`,
    authenticator,
    username: login,
    ...(privateKey
      ? { privateKey }
      : authenticator === "SNOWFLAKE"
        ? { password }
        : { token: setting("token") ?? password }),
    database: setting("database"),
    schema,
    warehouse: setting("warehouse"),
    role: setting("role"),
    application: "Zonda",
    clientStoreTemporaryCredential: false,
    // So that it takes no integer for rounded, and reports none.
    jsTreatIntegerAsBigInt: true,
    representNullAsStringNull: false,
    resultPrefetch: 1,
  });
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
