import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import pLimit from "p-limit";
import { templateFile } from "../package-files.ts";

/**
 * Returns the folder of PostgreSQL's own files, made from the template on first use. It is built aside and renamed,
 * because a half-made one never opens again.
 */
export async function ensureDataFolder(parent: string): Promise<string> {
  const folder = join(parent, "pglite");
  if (existsSync(folder)) return folder;

  const aside = join(parent, "pglite.new");
  await rm(aside, { recursive: true, force: true });
  await mkdir(aside, { mode: 0o700 });
  const { unpackTar } = await import("modern-tar/fs");
  await pipeline(createReadStream(templateFile), createGunzip({ chunkSize: 1024 * 1024 }), unpackTar(aside));

  const entries = await readdir(aside, { recursive: true, withFileTypes: true });
  await pLimit(16).map(entries, (entry) => flush(join(entry.parentPath, entry.name), entry.isDirectory()));
  await flush(aside, true);
  await rename(aside, folder);
  await flush(parent, true);
  return folder;
}

async function flush(path: string, isFolder: boolean): Promise<void> {
  // Windows cannot flush a folder.
  if (isFolder && process.platform === "win32") return;
  const handle = await open(path, isFolder ? "r" : "r+");
  await handle.sync().finally(() => handle.close());
}
