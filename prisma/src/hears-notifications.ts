import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type pg from "pg";

const HEARD_WITHIN_MS = 5_000;
const MOST_SESSIONS = 200;

/** Tries it, since nothing else tells a pooler in session mode from one in transaction mode, or one database from another. */
export async function hearsNotifications(listeners: pg.Pool, speakers: pg.Pool): Promise<boolean> {
  const channel = `zonda_probe_${randomBytes(8).toString("hex")}`;
  const listener = await listeners.connect();
  const sessionOf = async (command: string): Promise<number | undefined> => {
    const results = [await listener.query<{ pid: number }>(`${command} ${channel}; SELECT pg_backend_pid() AS pid`)];
    return results.flat().at(-1)?.rows[0]?.pid;
  };
  const patience = new AbortController();
  try {
    const session = await sessionOf("LISTEN");
    const heard = once(listener, "notification", { signal: patience.signal }).then(Boolean, () => false);
    await speakers.query(`NOTIFY ${channel}`);
    // A process that was held up first reads what has come meanwhile.
    const timer = setTimeout(() => setImmediate(() => patience.abort()), HEARD_WITHIN_MS);
    const isHeard = await heard.finally(() => clearTimeout(timer));
    // A pooler in transaction mode has kept the session that listens, and hands it out again sooner or later.
    for (let tries = 0; tries < MOST_SESSIONS; tries++) if ((await sessionOf("UNLISTEN")) === session) break;
    return isHeard;
  } finally {
    listener.release(true);
  }
}
