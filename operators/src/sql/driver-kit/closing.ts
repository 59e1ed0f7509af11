import { unlessAborted } from "../../client-packages/unless-aborted.ts";
import type { SqlSession } from "../driver.ts";

/** How long a server is given to stop a statement and hang up. A cancelled task has 2 s in all. */
export const CLOSE_MS = 1_500;
/** How often to ask again for a statement to stop, since the request can arrive before the statement starts. */
export const CANCEL_EVERY_MS = 200;

/** Gives the session once it is set up. If that fails or `signal` aborts, nobody else could close it, so this does. */
export async function setUpOrClose(
  session: SqlSession & { setUp(): Promise<unknown> },
  signal: AbortSignal,
): Promise<SqlSession> {
  try {
    await unlessAborted(session.setUp(), signal);
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}
