import { randomBytes } from "node:crypto";
import type { ConnectionOptions } from "node:tls";
import pg from "pg";
import type { Host, ServerAddress } from "./server-url.ts";
import { prepareNothing, type Settings, setInEachTransaction, setStatements } from "./session-settings.ts";

const OLDEST_VERSION = 15;

/** The SQLSTATE of a write in a read-only session. */
export const READ_ONLY = "25006";

/** Tells a row of `pg_stat_activity` from all others: after a failover the same process id may be another session's. */
export const SESSION = "pid || ' ' || extract(epoch FROM backend_start)";

/** Where such a row has the tag of a pooler's client. */
export const TAGS = "right(application_name, 16), substr(query, 4, 16)";

export interface ClientOptions {
  address: ServerAddress;
  settings: Settings;
  mayBeReadOnly?: boolean;
}

interface Facts {
  server_version: string;
  encoding: string;
  pid: number;
  session: string;
  application: string;
  isReadOnly: boolean;
}

/** As when all of a pooler's sessions are taken. */
export class NoSessionError extends Error {}

/** A connection that is handed out only once it is known to be fit for use, and has Zonda's settings. */
export class ServerClient extends pg.Client {
  /** Its `SESSION`. Behind a pooler it has none of its own, and this is the tag that its statements carry. */
  session = "";
  isPooled = false;
  readonly #host: Host;
  readonly #tls: ConnectionOptions;
  readonly #options: ClientOptions;

  constructor(host: Host, options: ClientOptions) {
    // Filled in on connecting: the pool would not catch what a constructor throws.
    const tls = {};
    super({ ...host.connection, ssl: host.tls ? tls : false, keepAlive: true, keepAliveInitialDelayMillis: 10_000 });
    this.#host = host;
    this.#tls = tls;
    this.#options = options;
  }

  async open(): Promise<void> {
    const { connectTimeoutMs, needsChannelBinding } = this.#options.address;
    const within = `within ${connectTimeoutMs / 1_000} s`;
    let lateness = new Error(`It did not answer ${within}.`);
    const timer = setTimeout(() => this.connection.stream.destroy(lateness), connectTimeoutMs);
    this.on("error", () => {});
    try {
      Object.assign(this.#tls, this.#host.tls?.());
      if (needsChannelBinding) this.#refuseUnboundLogin();
      await super.connect();
      lateness = new NoSessionError(`It took the login, but ran no statement ${within}.`);
      await this.#setUp();
    } catch (error) {
      // Of a stream that ended between two statements, the driver says only that it cannot be used.
      const cause = this.connection.stream.errored ?? error;
      this.end().catch(() => {});
      this.connection.stream.destroy();
      throw cause;
    } finally {
      clearTimeout(timer);
    }
  }

  async #setUp(): Promise<void> {
    const { address, settings, mayBeReadOnly } = this.#options;
    const { rows } = await this.query<Facts>(`
      SELECT current_setting('server_version') AS server_version, pid, ${SESSION} AS session,
        current_setting('server_encoding') AS encoding,
        current_setting('application_name') AS application, current_setting('transaction_read_only')::bool AS "isReadOnly"
      FROM pg_stat_get_activity(pg_backend_pid())`);
    const [facts] = rows;
    if (!facts || Number.parseInt(facts.server_version, 10) < OLDEST_VERSION) {
      const found = `the server at ${this.#host.name} is ${facts?.server_version}`;
      throw new Error(`Zonda needs PostgreSQL ${OLDEST_VERSION} or later, and ${found}.`);
    }
    if (facts.encoding !== "UTF8") {
      throw new Error(
        `Zonda needs a database in UTF8, and this one is in ${facts.encoding}, which can't hold every log and value. Make one with CREATE DATABASE zonda ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0, and move any data with pg_dump.`,
      );
    }
    if (facts.isReadOnly && !mayBeReadOnly) {
      throw Object.assign(new Error("The database is read-only, as a standby is."), { code: READ_ONLY });
    }
    // A pooler must make up the process id that it gives at login, since it has not yet chosen a session.
    this.isPooled = address.declaresPooler || facts.pid !== Reflect.get(this, "processID");
    if (this.isPooled) {
      this.session = randomBytes(8).toString("hex");
      // PostgreSQL keeps 63 characters of the name.
      const name = `${facts.application.slice(0, 46)} ${this.session}`;
      setInEachTransaction(this, { ...settings, application_name: [name] }, this.session);
      prepareNothing(this);
    } else {
      this.session = facts.session;
      await this.query(setStatements("SESSION", settings));
    }
  }

  /** The driver binds the channel if the server offers to, and otherwise logs in without. */
  #refuseUnboundLogin(): void {
    const { connection } = this;
    const refuse = (): void =>
      void connection.stream.destroy(new Error("It does not offer channel binding, which the URL requires."));
    // These are ahead of the driver's listeners, so no password is sent.
    connection.once("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
      if (!this.#host.tls || !mechanisms.includes("SCRAM-SHA-256-PLUS")) refuse();
    });
    connection.once("authenticationSASLFinal", () => connection.off("authenticationOk", refuse));
    for (const login of ["CleartextPassword", "MD5Password", "Ok"]) connection.on(`authentication${login}`, refuse);
  }
}
