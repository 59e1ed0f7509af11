import pg from "pg";
import { readServerUrl, withTlsAdvice } from "./server-url.ts";
import { SilenceWatch } from "./silence-watch.ts";
import { createPool, type Store, searchPath } from "./store.ts";

const oldestVersion = 15;

// Set after connecting, since an `options` parameter in the URL would replace them if they were sent at start-up.
// The time-out frees the locks of a process that froze inside a transaction.
const sessionSettings = `
  SET search_path = ${searchPath};
  SET TIME ZONE 'UTC';
  SET idle_in_transaction_session_timeout = '10s'`;

/** The pool's own time-out also covers waiting for a free client, which under load deserves more patience. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: 10_000 });
  }
}

export async function connectToServer(url: string, onError: (error: Error) => void): Promise<Store> {
  const { name, connection } = readServerUrl(url);
  const silence = new SilenceWatch(connection);
  const pool = createPool(
    {
      ...connection,
      Client: PromptClient,
      // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, though its types do not say so.
      onConnect: (client) => silence.add(client).then(() => client.query(sessionSettings)),
      max: 25,
      idleTimeoutMillis: 60_000,
      connectionTimeoutMillis: 120_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    },
    onError,
  );
  try {
    await checkVersion(pool, name);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return { pool, close: () => pool.end() };
}

async function checkVersion(pool: pg.Pool, server: string): Promise<void> {
  const { rows } = await pool.query<{ server_version: string }>("SHOW server_version").catch((cause: Error) => {
    // A host with several addresses fails once for each, under an error that has no message.
    const reason = cause instanceof AggregateError ? cause.errors.join(", ") : cause.message;
    throw new Error(`Cannot connect to PostgreSQL at ${server}: ${withTlsAdvice(reason)}`);
  });
  const version = rows[0]?.server_version ?? "";
  if (Number.parseInt(version, 10) < oldestVersion) {
    throw new Error(`Zonda needs PostgreSQL ${oldestVersion} or later, and the server at ${server} is ${version}.`);
  }
}
