import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Only this user can read it. It is the caller's to remove. */
export function makeTemporaryFolder(prefix: string): Promise<string> {
  return mkdtemp(join(tmpdir(), prefix)).catch(explain);
}

/** Gives the file's path. */
export async function writeTemporaryFile(folder: string, name: string, content: string | Buffer): Promise<string> {
  const path = join(folder, name);
  await writeFile(path, content, { mode: 0o600 }).catch(explain);
  return path;
}

/** Node names no path when a write fails. */
function explain(cause: Error): never {
  const advice = "Make room there, or set TMPDIR to another folder.";
  throw new Error(`Can't write to the temporary folder ${tmpdir()} (${cause.message}). ${advice}`, { cause });
}
