import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import type { Bundle } from "@zonda/core/dags";
import { type Failure, Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { toFailure } from "@zonda/sdk/runtime";
import { isFolder } from "../../loading/dependencies.ts";
import { walk } from "../../loading/walk.ts";
import { stampOf } from "../../protocol/paths.ts";
import { DAGS, type FolderFile, folderBundle, tooLarge } from "./folder-bundle.ts";

/** What Airflow's and Astro's projects keep beside a folder named dags. */
const SIBLINGS = ["plugins", "include", "config"];
/** TypeScript, what Python and editors leave behind, logs, and the files in which Airflow keeps its own secrets. */
const LEFT_OUT =
  /\.([cm]?ts|tsx|pyc|log)$|~$|(^|\/)(airflow\.(cfg|db)|airflow_settings\.yaml|simple_auth_manager_passwords\.json\.generated|standalone_admin_password\.txt)$/;

type StampedFile = FolderFile & { stamp: string | undefined; digest: string };

interface Listed {
  name: string;
  /** On disk. An empty folder has none. */
  path?: string;
  size: number;
  mode: number;
}

/** The Python side of a DAG folder at one moment. Paths that it is asked about are from the DAG folder. */
export class Snapshot {
  /** What it was made from, and where more could appear. */
  readonly watched: string[] = [];
  readonly stored: Bundle | Failure;
  /** Stands for all of its contents. */
  readonly digest: string;
  readonly #files = new Map<string, StampedFile>();

  /** `root` is the real path of `folder`. Only the files that have changed since `last` are read. */
  constructor(root: string, folder: string, last?: Snapshot) {
    const known = last ? last.#files : new Map<string, StampedFile>();
    try {
      for (const file of this.#list(root, folder)) this.#files.set(file.name, read(file, known.get(file.name)));
      const files = [...this.#files.values()];
      this.digest = digestOf(JSON.stringify(files.map((file) => [file.path, file.digest, file.isExecutable])));
      this.stored = last?.digest === this.digest ? last.stored : folderBundle(files);
    } catch (error) {
      this.#files.clear();
      this.stored = { ...toFailure(error, () => undefined), stack: undefined };
      this.digest = this.stored.message;
    }
  }

  /** From the DAG folder, those beside it too. */
  get paths(): string[] {
    return [...this.#files.keys()].map((name) => posix.relative(`/${DAGS}`, `/${name}`));
  }

  bytesOf(path: string): Buffer | undefined {
    return this.#files.get(posix.join(DAGS, path))?.bytes;
  }

  /** Changes with a file's contents, or with the names under a folder. */
  digestOf(path: string): string {
    const name = posix.join(DAGS, path);
    const inside = posix.join("/", name, "/");
    return (
      this.#files.get(name)?.digest ??
      digestOf([...this.#files.keys()].filter((each) => `/${each}`.startsWith(inside)).join("\0"))
    );
  }

  /** Refuses too much before any of it is read. */
  #list(root: string, folder: string): Listed[] {
    const listed = new Map<string, Listed>();
    const add = (name: string, path?: string): void => {
      const stats = path === undefined ? { size: 0, mode: 0 } : statSync(path, { throwIfNoEntry: false });
      if (!stats) return;
      listed.delete(`${posix.dirname(name)}/`);
      listed.set(name, { name, path, size: stats.size, mode: stats.mode });
      if (listed.size > LIMITS.pythonFolderFiles) throw refusal(listed, `${LIMITS.pythonFolderFiles} files`);
    };
    for (const [top, start] of this.#tops(root, folder)) {
      for (const found of walk(start, [".zondaignore"])) {
        const name = `${top}/${found.name}`;
        if (LEFT_OUT.test(name)) continue;
        this.watched.push(found.path);
        add(name, found.isFolder ? undefined : found.path);
        if (!found.isFolder) continue;
        // Airflow reads its ignore files again when it loads plugins.
        add(`${name}.airflowignore`, join(found.path, ".airflowignore"));
        this.watched.push(join(found.path, ".airflowignore"), join(found.path, ".zondaignore"));
      }
    }
    const bytes = [...listed.values()].reduce((sum, { size }) => sum + size, 0);
    if (bytes > LIMITS.pythonFolderBytes) throw refusal(listed, `${LIMITS.pythonFolderBytes / 2 ** 20} MiB`);
    return [...listed.values()];
  }

  /** Beside a folder of any other name there could be anything. */
  #tops(root: string, folder: string): [name: string, path: string][] {
    const homes = [folder, root].filter((path) => basename(path) === DAGS).map((path) => dirname(path));
    const siblings = SIBLINGS.flatMap((name): [string, string][] => {
      const places = homes.map((home) => join(home, name));
      this.watched.push(...places);
      const place = places.find(isFolder);
      return place ? [[name, realpathSync.native(place)]] : [];
    });
    return [[DAGS, root], ...siblings];
  }
}

function read({ name, path, mode }: Listed, known: StampedFile | undefined): StampedFile {
  const stamp = path && stampOf(path);
  if (known && known.stamp === stamp) return known;
  const bytes = path === undefined ? Buffer.alloc(0) : readFileSync(path);
  return { path: name, bytes, isExecutable: (mode & 0o100) !== 0, stamp, digest: digestOf(bytes) };
}

function digestOf(contents: Buffer | string): string {
  return createHash("sha256").update(contents).digest("hex");
}

function refusal(listed: Map<string, Listed>, limit: string): Refusal {
  return tooLarge(
    [...listed.values()].map(({ name, size }) => [name, size]),
    limit,
  );
}
