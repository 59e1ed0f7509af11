import { lstat, mkdir, mkdtemp, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Bundle } from "@zonda/core/dags";
import { DAGS, filesIn } from "./folder-bundle.ts";

const IDLE_COPIES = 4;
/** A system may clean old files out of its temporary folder, so an old copy is given to no new call. */
const FRESH_MS = 6 * 3_600_000;
const PREFIX = `zonda-python-${hostname().replace(/\W/g, "_")}-`;

export interface OpenFolder extends Disposable {
  /** Real. It holds dags/, and whatever stood beside that. */
  path: string;
}

interface Copy {
  hash: string;
  madeAt: number;
  users: number;
  /** Resolves once every file is there, so no call sees a part of it. */
  path: Promise<string>;
}

/** Writes Python folders to disk, each once for all of this process's calls, where only its user can reach them. */
export class PythonFolders {
  readonly #fetchBundle: (hash: string) => Promise<Bundle>;
  /** The one that was opened last is last. */
  readonly #copies = new Set<Copy>();
  #removals: Promise<unknown> | undefined;

  constructor(fetchBundle: (hash: string) => Promise<Bundle>) {
    this.#fetchBundle = fetchBundle;
  }

  /** The copy stays until the result is disposed of. */
  async open(hash: string, fetchBundle = this.#fetchBundle): Promise<OpenFolder> {
    this.#removals ??= removeAbandoned().catch(() => {});
    const found = [...this.#copies].find((each) => each.hash === hash && Date.now() - each.madeAt < FRESH_MS);
    const copy = found ?? { hash, madeAt: Date.now(), users: 0, path: fetchBundle(hash).then(write) };
    this.#copies.delete(copy);
    this.#copies.add(copy);
    copy.users++;
    try {
      return { path: await copy.path, [Symbol.dispose]: () => this.#release(copy) };
    } catch (error) {
      this.#copies.delete(copy);
      throw error;
    }
  }

  /** For when no call is under way. */
  async close(): Promise<void> {
    for (const copy of this.#copies) this.#remove(copy);
    await this.#removals;
  }

  #release(copy: Copy): void {
    copy.users--;
    const idle = [...this.#copies].filter(({ users }) => users === 0);
    for (const old of idle.slice(0, -IDLE_COPIES)) this.#remove(old);
  }

  #remove(copy: Copy): void {
    this.#copies.delete(copy);
    this.#removals = Promise.allSettled([this.#removals, copy.path.then(remove)]).then(() => {});
  }
}

async function write(bundle: Bundle): Promise<string> {
  const files = filesIn(bundle);
  const root = await mkdtemp(join(await realpath(tmpdir()), `${PREFIX}${process.pid}-`));
  try {
    const folders = files.map(({ path }) => (path.endsWith("/") ? path : dirname(path)));
    for (const folder of new Set([DAGS, ...folders])) await mkdir(join(root, folder), { recursive: true });
    for (const { path, bytes, isExecutable } of files) {
      if (!path.endsWith("/")) await writeFile(join(root, path), bytes, { mode: isExecutable ? 0o755 : 0o644 });
    }
    return root;
  } catch (error) {
    await remove(root);
    throw error;
  }
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** Those of this user's processes that were killed. */
async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    if (!name.startsWith(PREFIX) || !hasEnded(Number.parseInt(name.slice(PREFIX.length), 10))) continue;
    const path = join(tmpdir(), name);
    if ((await lstat(path)).uid === process.getuid?.()) await remove(path);
  }
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "ESRCH";
  }
}
