import { mkdir, open, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Objects } from "./objects.ts";

export function folderObjects(folder: string): Objects {
  return {
    async prepare() {
      if (await mkdir(folder, { recursive: true, mode: 0o700 })) await syncFolder(dirname(folder));
    },
    // Nothing refers to a file until this has resolved, so none need be written aside.
    async put(name, bytes) {
      await writeFile(join(folder, name), bytes, { mode: 0o660, flush: true });
      await syncFolder(folder);
    },
    get: (name) =>
      readFile(join(folder, name)).catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return undefined;
        throw error;
      }),
    delete: (name) => rm(join(folder, name), { force: true }),
  };
}

/** Makes the names in it durable. Windows has no such call. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
