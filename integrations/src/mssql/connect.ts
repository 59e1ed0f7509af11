import { readFile } from "node:fs/promises";
import type * as Tedious from "tedious";
import { type Connection, connectionExtra, connectionMilliseconds } from "zonda";

type Offer = Parameters<Tedious.Connection["performTlsNegotiation"]>[0];

const ENCRYPTION = new Map<string, boolean | "strict">([
  ["require", true],
  ["request", true],
  ["strict", "strict"],
  ["off", false],
]);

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
  signal.throwIfAborted();
  let giveUp = (): void => {};
  try {
    await new Promise<void>((resolve, reject) => {
      giveUp = (): void => reject(new Error("Cancelled while connecting."));
      signal.addEventListener("abort", giveUp);
      client.on("error", reject).connect((error) => (error ? reject(error) : resolve()));
    });
    return client;
  } catch (error) {
    client.close();
    throw error;
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}

/** The extras have the names that Airflow passes on to pymssql, where it has one. */
async function configOf(connection: Connection): Promise<Tedious.ConnectionConfiguration> {
  const { host = "localhost", port, login = "", password = "", schema, extra } = connection;
  const [server = host, instanceName] = host.split("\\");
  const [domain = "", user] = login.split("\\");
  const encrypt = ENCRYPTION.get(connectionExtra(extra, "encryption") ?? "require");
  if (encrypt === undefined) throw new Error(`Its extra "encryption" must be require, strict or off.`);
  const authority = connectionExtra(extra, "ca_file");
  return {
    server,
    authentication: user
      ? { type: "ntlm", options: { domain, userName: user, password } }
      : { type: "default", options: { userName: login, password } },
    options: {
      ...(instanceName && !port ? { instanceName } : { port: port ?? 1433 }),
      database: schema,
      encrypt,
      trustServerCertificate: connectionExtra(extra, "trust_server_certificate")?.toLowerCase() === "true",
      cryptoCredentialsDetails: authority ? { ca: await readFile(authority) } : {},
      appName: connectionExtra(extra, "appname") ?? "zonda",
      connectTimeout: connectionMilliseconds(extra, "login_timeout"),
      // The task has its own time limit.
      requestTimeout: 0,
      // Without this a batch goes on after most errors.
      abortTransactionOnError: true,
      useUTC: true,
    },
  };
}
