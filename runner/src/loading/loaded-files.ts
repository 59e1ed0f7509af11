import { realpathSync } from "node:fs";
import { type DagFile, STILL_LOADING } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import { stampOf } from "../protocol/paths.ts";
import { Dependencies, isFolder } from "./dependencies.ts";
import type { Describer } from "./describer.ts";
import { discover } from "./discover.ts";
import { brokenFile, FileLoader, type Loaded, withUnexportedDags } from "./file-loader.ts";

interface Entry {
  root: string;
  dependencies: Dependencies;
  abort: AbortController;
  /** While it is loading, what came of the load before. */
  loaded?: Loaded;
  loading?: { since: number; done: Promise<void> };
}

/** The latest load of each file in a folder. */
export class LoadedFiles {
  /** Rises whenever a file is loaded or removed. */
  revision = 0;
  /** The folders in which files were looked for. */
  folders: string[] = [];
  /** Called whenever a load takes a step or ends. */
  onProgress = (): void => {};
  readonly #folder: string;
  readonly #describer: Describer;
  readonly #loader: FileLoader;
  readonly #loading = new Set<Entry>();
  /** The steps that loads have begun, the latest last. */
  readonly #steps: { entry: Entry; at: number }[] = [];
  #entries = new Map<string, Entry>();
  /** The file that each DAG was last listed in. */
  #listed = new Map<string, string>();

  constructor(folder: string, describer: Describer) {
    this.#folder = folder;
    this.#describer = describer;
    this.#loader = new FileLoader(describer);
  }

  get isLoading(): boolean {
    return this.#loading.size > 0;
  }

  get dependencies(): Set<string> {
    return new Set([...this.#entries.values()].flatMap(({ dependencies }) => [...dependencies.paths]));
  }

  /** How long it is since any file that is still loading began a step. */
  stalledMs(): number {
    for (let step = this.#steps.at(-1); step; step = this.#steps.at(-1)) {
      if (this.#loading.has(step.entry)) return performance.now() - step.at;
      this.#steps.pop();
    }
    return Number.POSITIVE_INFINITY;
  }

  root(): string {
    if (!isFolder(this.#folder)) throw new Refusal("NOT_FOUND", `There is no folder ${this.#folder}.`);
    return realpathSync.native(this.#folder);
  }

  /** Looks at the folder, and starts to load each file that is new or depends on something that has changed. */
  refresh(): void {
    const root = this.root();
    const { files, folders } = discover(root);
    const stamps = new Map<string, string | undefined>();
    const stampNow = (path: string): string | undefined =>
      stamps.has(path) ? stamps.get(path) : stamps.set(path, stampOf(path)).get(path);

    const before = this.#entries;
    this.#entries = new Map();
    this.folders = folders;
    for (const path of files) {
      const entry = before.get(path);
      const isCurrent = entry?.root === root && !entry.dependencies.haveChanged(stampNow);
      this.#entries.set(path, isCurrent ? entry : this.#load(root, path, entry?.loaded));
    }
    for (const [path, entry] of before) {
      if (this.#entries.get(path) !== entry) this.#abandon(entry);
      if (!this.#entries.has(path)) this.revision++;
    }
  }

  async whenLoaded(): Promise<void> {
    for (const { loading } of this.#loading) await loading?.done;
  }

  /** The files that have been loading for longer than this. */
  overdue(ms: number): Set<string> {
    const before = performance.now() - ms;
    return new Set(
      [...this.#entries].flatMap(([path, { loading }]) => (loading && loading.since <= before ? path : [])),
    );
  }

  /**
   * A file that is loading is as it was before or, if it is new or overdue, broken: either way its DAGs stay. When a DAG
   * has gone, it may have moved to any file that is loading, and so none of those is as it was.
   */
  files(overdue: Set<string> = new Set()): DagFile[] {
    const files = this.#list(overdue);
    const listed = new Map(
      files.flatMap((file) =>
        "manifests" in file ? file.manifests.map(({ dagId }) => [dagId, file.path] as const) : [],
      ),
    );
    const broken = new Set(files.flatMap((file) => ("failure" in file ? file.path : [])));
    const hasLostDag = [...this.#listed].some(([id, path]) => !listed.has(id) && !broken.has(path));
    if (hasLostDag && this.isLoading) return this.#list(this.overdue(0));
    this.#listed = listed;
    return files;
  }

  #list(overdue: Set<string>): DagFile[] {
    const loads = Array.from(this.#entries, ([path, { loaded }]) =>
      loaded && !overdue.has(path) ? loaded : { file: brokenFile(path, STILL_LOADING), defined: [] },
    );
    return withUnexportedDags(loads);
  }

  close(): void {
    for (const entry of this.#loading) this.#abandon(entry);
  }

  #load(root: string, path: string, previous: Loaded | undefined): Entry {
    const entry: Entry = { root, dependencies: new Dependencies(), abort: new AbortController(), loaded: previous };
    const { signal } = entry.abort;
    const onProgress = (): void => {
      this.#steps.push({ entry, at: performance.now() });
      this.onProgress();
    };
    this.#describer.forgetPackages();
    const done = this.#loader
      .load({ root, path, dependencies: entry.dependencies, signal, onProgress })
      .then((loaded) => {
        if (signal.aborted) return;
        entry.loaded = loaded;
        entry.loading = undefined;
        this.#loading.delete(entry);
        this.revision++;
        this.onProgress();
      });
    entry.loading = { since: performance.now(), done };
    this.#loading.add(entry);
    this.#steps.push({ entry, at: entry.loading.since });
    return entry;
  }

  #abandon(entry: Entry): void {
    entry.abort.abort();
    this.#loading.delete(entry);
  }
}
