import { stop } from "esbuild";

const SERVICE_GONE = /^The service (was stopped|is no longer running)/;

let restarts = 0;

/**
 * Does the work again if esbuild's own process has died, which is no fault of the file's. That process is in Zonda's
 * process group, and can't be made to ignore a signal that is meant for Zonda.
 */
export async function withEsbuildService<T>(work: () => Promise<T>): Promise<T> {
  const before = restarts;
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Error && SERVICE_GONE.test(error.message))) throw error;
    // This makes the next call start another. A second stop would leave the work of that one unanswered for ever.
    if (restarts === before) {
      restarts++;
      await stop();
    }
    return work();
  }
}
