import { statfs } from "node:fs/promises";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
/** One file of PostgreSQL's write-ahead log. */
const USEFUL_BYTES = 16 * 2 ** 20;

/**
 * A start holds up the whole process for a second or so, and every query asks for one. So after a start has failed,
 * queries get its error until a pause is over, or until the disk has more room than it had.
 */
export function withPauses<T>(folder: string, start: () => Promise<T>): () => Promise<T> {
  let failed: { error: unknown; at: number; pauseMs: number; freeBytes: number } | undefined;
  const freeBytes = (): Promise<number> =>
    statfs(folder).then(
      ({ bfree, bsize }) => bfree * bsize,
      () => 0,
    );
  return async () => {
    if (failed && performance.now() - failed.at < failed.pauseMs) {
      if ((await freeBytes()) < failed.freeBytes + USEFUL_BYTES) throw failed.error;
    }
    const freeBefore = await freeBytes();
    try {
      const started = await start();
      failed = undefined;
      return started;
    } catch (error) {
      const pauseMs = failed ? Math.min(failed.pauseMs * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      failed = { error, at: performance.now(), pauseMs, freeBytes: freeBefore };
      throw error;
    }
  };
}
