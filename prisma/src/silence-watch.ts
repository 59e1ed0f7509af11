import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { NoSessionError, SESSION, type ServerClient, TAGS } from "./server-client.ts";

const CHECK_EVERY_MS = 500;
const SUSPECT_AFTER_MS = 2_000;
const ANSWER_WITHIN_MS = 10_000;
const LAST_ANSWER_MS = 250;
/** A large statement is given the time to arrive at this rate, since the server is idle until it has all of it. */
const SLOWEST_BYTES_PER_MS = 250;

interface Connection {
  socket: Socket;
  session: string;
  isPooled: boolean;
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
  readonly #openProbe: () => pg.Pool;
  readonly #connections = new Set<Connection>();
  #isWatching = false;

  constructor(openProbe: () => pg.Pool) {
    this.#openProbe = openProbe;
  }

  add(client: ServerClient): void {
    if (!(client.connection.stream instanceof Socket)) return;
    const { session, isPooled } = client;
    const socket = client.connection.stream;
    const connection: Connection = {
      socket,
      session,
      isPooled,
      writtenWhenReady: socket.bytesWritten,
      traffic: 0,
      quietSince: 0,
    };
    // Ahead of the client's own listener, which may send the next statement.
    client.connection.prependListener("readyForQuery", () => (connection.writtenWhenReady = socket.bytesWritten));
    socket.once("close", () => this.#connections.delete(connection));
    this.#connections.add(connection);
    if (!this.#isWatching) void this.#watch();
  }

  disconnectAll(reason: Error): void {
    for (const { socket } of this.#connections) socket.destroy(reason);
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
    let hasConnected = false;
    const probe = this.#openProbe().on("connect", () => (hasConnected = true));
    const ask = <Row extends pg.QueryResultRow>(text: string, about: Connection[]): Promise<pg.QueryResult<Row>> => {
      const statement = { text, values: [about.map(({ session }) => session)], query_timeout: ANSWER_WITHIN_MS };
      return probe.query<Row>(statement);
    };
    try {
      const { rows } = await ask<Activity>(
        `SELECT session, wait_event_type IS DISTINCT FROM 'Client' AS "isWorking", state = 'idle' AS "isIdle"
         FROM pg_stat_activity JOIN unnest($1::text[]) AS session ON session IN (${SESSION}, ${TAGS})
         ORDER BY "isWorking" DESC`,
        quiet,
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
      // The server does not know, and would keep their locks. A pooler's session may be another client's by now, so it is
      // left to the time-out of idle transactions.
      const direct = silent.filter(({ isPooled }) => !isPooled);
      await ask(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${SESSION} = ANY($1)`, direct);
    } catch (error) {
      // A pooler that has let the probe in may keep it waiting for a session.
      const isQueued = hasConnected && quiet.some(({ isPooled }) => isPooled);
      if (!isQueued && !isAnswer(error)) disconnect(quiet.filter(isOverdue));
    } finally {
      probe.end().catch(() => {});
    }
  }
}

/** A server that refuses in its own words, or a pooler that has no session free, is there, and may be working. */
function isAnswer(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.some(isAnswer);
  return error instanceof pg.DatabaseError || error instanceof NoSessionError;
}

function quietMs(connection: Connection): number {
  const traffic = connection.socket.bytesRead + connection.socket.bytesWritten;
  if (traffic === connection.traffic) return performance.now() - connection.quietSince;
  Object.assign(connection, { traffic, quietSince: performance.now() });
  return 0;
}

function isOverdue(connection: Connection): boolean {
  const unanswered = connection.socket.bytesWritten - connection.writtenWhenReady;
  return unanswered > 0 && quietMs(connection) >= SUSPECT_AFTER_MS + unanswered / SLOWEST_BYTES_PER_MS;
}

function disconnect(connections: Connection[]): void {
  for (const { socket } of connections) socket.destroy(new Error("The connection went silent."));
}
