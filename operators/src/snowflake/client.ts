import { createPrivateKey } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Connection } from "@zonda/sdk";
import type * as Snowflake from "snowflake-sdk";
import { importClient } from "../client-packages/import-client.ts";
import { connectionExtras } from "../connections/extras.ts";
import { isLocalHost } from "../connections/local-host.ts";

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
const SIGN_IN = ["authenticator", "token", "private_key_file", "private_key_content"] as const;
const EXTRAS = {
  read: ["account", "region", "database", "warehouse", "role", "host", "port", "protocol", ...SIGN_IN],
  harmless: ["application", "insecure_mode", "ocsp_fail_open", "json_result_force_utf8_decoding"],
  advice: { session_parameters: "Begin the script with ALTER SESSION, or set them for the user in Snowflake." },
} as const;

/** A client that has not yet connected. Reads a connection as Airflow's hook does. */
export async function clientOf(connection: Connection): Promise<Snowflake.Connection> {
  const { host, port, login, password, schema } = connection;
  const extras = connectionExtras(connection, EXTRAS);
  const account = extras.text("account");
  if (!account) throw extras.refusal('needs the extra "account", such as myorg-myaccount.');
  const privateKey = await privateKeyOf(extras.text("private_key_file"), extras.text("private_key_content"), password);
  const authenticator = privateKey ? "SNOWFLAKE_JWT" : (extras.choice("authenticator", AUTHENTICATORS) ?? "SNOWFLAKE");
  const address = extras.text("host") ?? host;
  const protocol = extras.text("protocol") ?? "https";
  if (protocol !== "https" && !(protocol === "http" && address && isLocalHost(address))) {
    throw extras.refusal('has an extra "protocol" that must be https, or http for an emulator on localhost.');
  }

  Object.assign(process.env, QUIET);
  const sdk = await importClient<typeof Snowflake>("snowflake-sdk", "Snowflake");
  // It would write snowflake.log into the working folder.
  sdk.configure({ logLevel: "OFF", logFilePath: "STDOUT" });
  // oxlint-disable-next-line typescript/no-deprecated -- It is the only switch for as long as the client has OCSP.
  sdk.configure({ disableOCSPChecks: true });
  // The name of an account is followed by its region, unless that is the default one.
  const region = extras.text("region");
  return sdk.createConnection({
    account: region && region !== "us-west-2" && !account.includes(".") ? `${account}.${region}` : account,
    accessUrl: address && `${protocol}://${address}:${extras.text("port") ?? port ?? 443}`,
    authenticator,
    username: login,
    ...(privateKey
      ? { privateKey }
      : authenticator === "SNOWFLAKE"
        ? { password }
        : { token: extras.text("token") ?? password }),
    database: extras.text("database"),
    schema,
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
