import { readFile } from "node:fs/promises";
import type { Connection } from "@zonda/sdk";
import type * as Tedious from "tedious";
import { connectionExtras } from "../connections/extras.ts";
import { readyOrClosed } from "../sql/driver-kit/closing.ts";
import { readExactly } from "./exact-values.ts";

type Offer = Parameters<Tedious.Connection["performTlsNegotiation"]>[0];

/** They have the names that Airflow passes on to pymssql, where it has one. */
const EXTRAS = {
  read: ["encryption", "ca_file", "trust_server_certificate", "appname", "login_timeout", "timeout", "read_only"],
  harmless: ["charset", "tds_version", "as_dict", "sqlalchemy_scheme", "autocommit", "arraysize", "use_datetime2"],
  advice: { conn_properties: "Begin the script with those SET statements." },
} as const;
const ENCRYPTION = { require: true, request: true, strict: "strict", off: false } as const;

export async function connectClient(
  tedious: typeof Tedious,
  connection: Connection,
  signal: AbortSignal,
): Promise<Tedious.Connection> {
  /** Told to encrypt, tedious still sends the password in the clear to a server that says it can't. */
  class Insistent extends tedious.Connection {
    override async performTlsNegotiation(offer: Offer, signal: AbortSignal): Promise<void> {
      if (this.config.options.encrypt === true && !/^(ON|REQ)$/.test(offer.encryptionString)) {
        throw new Error(`The server offers no encryption. To do without it, set the extra "encryption" to off.`);
      }
      await super.performTlsNegotiation(offer, signal);
    }
  }
  const client = new Insistent(await configOf(connection));
  readExactly(client);
  signal.throwIfAborted();
  const connected = new Promise<void>((resolve, reject) => {
    client.on("error", reject).connect((error) => (error ? reject(error) : resolve()));
  });
  return readyOrClosed(client, connected, signal);
}

async function configOf(connection: Connection): Promise<Tedious.ConnectionConfiguration> {
  const { host = "localhost", port, login = "", password = "", schema } = connection;
  const extras = connectionExtras(connection, EXTRAS);
  const [server = host, instanceName] = host.split("\\");
  const [domain = "", user] = login.split("\\");
  const authority = extras.text("ca_file");
  return {
    server,
    authentication: user
      ? { type: "ntlm", options: { domain, userName: user, password } }
      : { type: "default", options: { userName: login, password } },
    options: {
      ...(instanceName && !port ? { instanceName } : { port: port ?? 1433 }),
      database: schema,
      encrypt: extras.choice("encryption", ENCRYPTION) ?? true,
      trustServerCertificate: extras.flag("trust_server_certificate"),
      cryptoCredentialsDetails: authority ? { ca: await readFile(authority) } : {},
      appName: extras.text("appname") ?? "zonda",
      connectTimeout: extras.milliseconds("login_timeout"),
      // By default, only the task has a time limit.
      requestTimeout: extras.milliseconds("timeout", 0),
      readOnlyIntent: extras.flag("read_only"),
      // Without this a batch goes on after most errors.
      abortTransactionOnError: true,
      useUTC: true,
    },
  };
}
