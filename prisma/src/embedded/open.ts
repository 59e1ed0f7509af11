import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import type { Store } from "../store.ts";
import { ensureDataFolder } from "./data-folder.ts";
import { startHousekeeping } from "./housekeeping.ts";
import { lockFolder } from "./lock.ts";
import { startDurablePglite } from "./pglite.ts";
import { openPglitePool } from "./pool.ts";
import { withPauses } from "./restarts.ts";

export async function openEmbedded(location: string, onError: (error: Error) => void): Promise<Store> {
  // PGlite would read a relative path such as memory://x as the name of another kind of storage.
  const folder = resolve(location);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(folder);
  try {
    const data = await ensureDataFolder(folder);
    const start = withPauses(data, () => startDurablePglite(data));
    const { pool, close, ...store } = await openPglitePool(start, onError);
    const stopHousekeeping = startHousekeeping(pool, onError);
    return {
      ...store,
      pool,
      async close() {
        await stopHousekeeping();
        await close().finally(unlock);
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
