import type { Database } from "@zonda/prisma/database";
import type pg from "pg";
import type { Logger } from "pino";
import type { Relay } from "./bus.ts";

const RECONNECT_MS = 1_000;

export function postgresRelay({ pool, schema, listeners }: Database, log: Logger): Relay {
  // A database's schemas share its channels. In `public` it is the one that earlier releases use.
  const channel = schema.name === "public" ? "zonda" : `zonda_${schema.name}`;
  let listener: pg.PoolClient | undefined;
  let reconnection: NodeJS.Timeout | undefined;
  let closed = false;

  function drop(): void {
    // Destroyed, not put back: it would go on listening for whoever took it next.
    listener?.release(true);
    listener = undefined;
  }

  async function connect(onMessage: (message: string) => void, onGap: () => void): Promise<void> {
    const reconnect = (error: unknown): void => {
      log.debug({ err: error }, "Lost the connection that listens for changes.");
      drop();
      clearTimeout(reconnection);
      if (!closed) reconnection = setTimeout(() => void connect(onMessage, onGap), RECONNECT_MS);
    };
    try {
      const client = await (await listeners()).connect();
      listener = client;
      if (closed) return drop();
      client.on("notification", ({ payload = "" }) => onMessage(payload));
      client.once("error", (error) => listener === client && reconnect(error));
      await client.query(`LISTEN ${channel}`);
      onGap();
    } catch (error) {
      reconnect(error);
    }
  }

  return {
    listen: connect,
    async publish(message) {
      await pool.query("SELECT pg_notify($1, $2)", [channel, message]);
    },
    async close() {
      closed = true;
      clearTimeout(reconnection);
      drop();
    },
  };
}
