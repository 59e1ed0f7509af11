import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const CHECK_EVERY_MS = 500;
const SUSPECT_AFTER_MS = 2_000;
const ANSWER_WITHIN_MS = 10_000;
const LAST_ANSWER_MS = 250;
/** A large statement is given the time to arrive at this rate, since the server is idle until it has all of it. */
const SLOWEST_BYTES_PER_MS = 250;

/** With its start, since after a failover the same process id may be another session's. */
const SESSION = "pid || ' ' || extract(epoch FROM backend_start)";

interface Connection {
  socket: Socket;
  session?: string;
  writtenWhenReady: number;
  /** Bytes both ways, and when that was first seen. */
  traffic: number;
  quietSince: number;
}

interface Activity {
  session: string;
  isWorking: boolean;
  isIdle: boolean;
}

/**
 * Ends connections that have gone silent without closing, as after a failover, where TCP would take a quarter of an hour.
 * No time-out can tell those from a slow statement or a wait for a lock, so it asks the server, on a new connection.
 */
export class SilenceWatch {
  readonly #config: pg.ClientConfig;
  readonly #connections = new Set<Connection>();
  #isWatching = false;

  constructor(config: pg.ClientConfig) {
    this.#config = { ...config, connectionTimeoutMillis: ANSWER_WITHIN_MS, query_timeout: ANSWER_WITHIN_MS };
  }

  async add(client: pg.ClientBase): Promise<void> {
    if (!(client instanceof pg.Client) || !(client.connection.stream instanceof Socket)) return;
    const socket = client.connection.stream;
    const connection: Connection = { socket, writtenWhenReady: socket.bytesWritten, traffic: 0, quietSince: 0 };
    // Ahead of the client's own listener, which may send the next statement.
    client.connection.prependListener("readyForQuery", () => (connection.writtenWhenReady = socket.bytesWritten));
    socket.once("close", () => this.#connections.delete(connection));
    this.#connections.add(connection);
    if (!this.#isWatching) void this.#watch();
    const { rows } = await client.query<Pick<Activity, "session">>(
      `SELECT ${SESSION} AS session FROM pg_stat_get_activity(pg_backend_pid())`,
    );
    connection.session = rows[0]?.session;
  }

  async #watch(): Promise<void> {
    this.#isWatching = true;
    while (this.#connections.size > 0) {
      await sleep(CHECK_EVERY_MS, undefined, { ref: false });
      const quiet = [...this.#connections].filter((connection) => quietMs(connection) >= SUSPECT_AFTER_MS);
      if (quiet.some(isOverdue)) await this.#examine(quiet);
    }
    this.#isWatching = false;
  }

  async #examine(quiet: Connection[]): Promise<void> {
    const probe = new pg.Client(this.#config).on("error", () => {});
    try {
      await probe.connect();
      const { rows } = await probe.query<Activity>(
        `SELECT ${SESSION} AS session, wait_event_type IS DISTINCT FROM 'Client' AS "isWorking", state = 'idle' AS "isIdle"
         FROM pg_stat_activity WHERE ${SESSION} = ANY($1)`,
        [quiet.map(({ session }) => session)],
      );
      // An answer that left the server just before this one did is on its way.
      await sleep(LAST_ANSWER_MS);
      const activityOf = (connection: Connection): Activity | undefined =>
        rows.find(({ session }) => session === connection.session);
      const silent = quiet.filter((connection) => isOverdue(connection) && !activityOf(connection)?.isWorking);
      if (silent.length === 0) return;
      // Idle ones seldom go silent alone. Each would cost as long again to find, and one that listens would never be found.
      disconnect([
        ...silent,
        ...quiet.filter((connection) => quietMs(connection) > 0 && activityOf(connection)?.isIdle !== false),
      ]);
      // The server does not know, and would keep their locks.
      await probe.query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${SESSION} = ANY($1)`, [
        silent.map(({ session }) => session),
      ]);
    } catch (error) {
      // A server that refuses in its own words is there, and may be working on them.
      if (!(error instanceof pg.DatabaseError)) disconnect(quiet.filter(isOverdue));
    } finally {
      probe.end().catch(() => {});
    }
  }
}

function quietMs(connection: Connection): number {
  const traffic = connection.socket.bytesRead + connection.socket.bytesWritten;
  if (traffic === connection.traffic) return performance.now() - connection.quietSince;
  Object.assign(connection, { traffic, quietSince: performance.now() });
  return 0;
}

function isOverdue(connection: Connection): boolean {
  const unanswered = connection.socket.bytesWritten - connection.writtenWhenReady;
  const timeoutMs = connection.session ? SUSPECT_AFTER_MS : ANSWER_WITHIN_MS;
  return unanswered > 0 && quietMs(connection) >= timeoutMs + unanswered / SLOWEST_BYTES_PER_MS;
}

function disconnect(connections: Connection[]): void {
  for (const { socket } of connections) socket.destroy(new Error("The connection went silent."));
}
