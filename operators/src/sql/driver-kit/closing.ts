import { unlessAborted } from "../../client-packages/unless-aborted.ts";

/** How long a server is given to stop a statement and hang up. A cancelled task has 2 s in all. */
export const CLOSE_MS = 1_500;
/** How often to ask again for a statement to stop, since the request can arrive before the statement starts. */
export const CANCEL_EVERY_MS = 200;

/** Gives the client once it is `ready`. If that fails or `signal` aborts, nobody else could close it, so this does. */
export async function readyOrClosed<Client extends { close(): unknown }>(
  client: Client,
  ready: Promise<unknown>,
  signal: AbortSignal,
): Promise<Client> {
  try {
    await unlessAborted(ready, signal);
    return client;
  } catch (error) {
    await client.close();
    throw error;
  }
}
