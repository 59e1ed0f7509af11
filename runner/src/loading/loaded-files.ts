import { realpathSync } from "node:fs";
import { type DagFile, STILL_LOADING } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import type { PythonFiles } from "../airflow/loading/python-files.ts";
import { sourceBundle } from "../airflow/loading/source-bundle.ts";
import { pathFrom, stampOf } from "../protocol/paths.ts";
import { Dependencies, isFolder } from "./dependencies.ts";
import type { Describer } from "./describer.ts";
import { discover, PYTHON_FILE } from "./discover.ts";
import { brokenFile, FileLoader, type Loaded, type LoadRequest, withUnexportedDags } from "./file-loader.ts";

interface Entry {
  root: string;
  dependencies: Dependencies;
  abort: AbortController;
  loaded?: Loaded;
  /** That, with the Python folder if it needs one. While it is loading, what was listed before. */
  listed?: Loaded;
  /** The .py files that it includes, as for the `python` operator. A broken file keeps those that it had. */
  scripts: string[];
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
  readonly #python: PythonFiles;
  readonly #loading = new Set<Entry>();
  /** The steps that loads have begun, the latest last. */
  readonly #steps: { entry: Entry; at: number }[] = [];
  #entries = new Map<string, Entry>();
  /** The file that each DAG was last listed in. */
  #listed = new Map<string, string>();

  constructor(folder: string, describer: Describer, python: PythonFiles) {
    this.#python = python;
    this.#folder = folder;
    this.#describer = describer;
    this.#loader = new FileLoader(describer);
  }

  get isLoading(): boolean {
    return this.#loading.size > 0;
  }

  get dependencies(): Set<string> {
    const paths = [...this.#entries.values()].flatMap(({ dependencies }) => [...dependencies.paths]);
    return new Set([...paths, ...this.#python.watched]);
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
    const forAirflow = this.#python.select(
      root,
      files.filter((path) => PYTHON_FILE.test(path)),
    );
    const stamps = new Map<string, string | undefined>();
    const stampNow = (path: string): string | undefined =>
      stamps.has(path) ? stamps.get(path) : stamps.set(path, stampOf(path)).get(path);

    const before = this.#entries;
    this.#entries = new Map();
    this.folders = folders;
    for (const path of files) {
      const isPython = PYTHON_FILE.test(path);
      if (isPython && !forAirflow.has(path)) continue;
      const entry = before.get(path);
      // Python files are loaded from a copy, so where the folder is means nothing to them.
      const isCurrent = entry && (isPython || entry.root === root) && !entry.dependencies.haveChanged(stampNow);
      if (isCurrent && !entry.loading) this.#relist(entry);
      this.#entries.set(path, isCurrent ? entry : this.#load(root, path, entry));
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
    const scripts = new Set([...this.#entries.values()].flatMap((entry) => entry.scripts));
    const loads = [...this.#entries]
      .filter(([path]) => !scripts.has(path))
      .map(([path, { listed }]) =>
        listed && !overdue.has(path) ? listed : { file: brokenFile(path, STILL_LOADING), defined: [] },
      );
    return withUnexportedDags(loads);
  }

  close(): void {
    for (const entry of this.#loading) this.#abandon(entry);
  }

  #load(root: string, path: string, previous: Entry | undefined): Entry {
    const { listed, scripts = [] } = previous ?? {};
    const entry: Entry = { root, dependencies: new Dependencies(), abort: new AbortController(), listed, scripts };
    const { signal } = entry.abort;
    const onProgress = (): void => {
      this.#steps.push({ entry, at: performance.now() });
      this.onProgress();
    };
    this.#describer.forgetPackages();
    const request = { root, path, dependencies: entry.dependencies, signal, onProgress };
    const done = (PYTHON_FILE.test(path) ? this.#loadPython(request) : this.#loadTypeScript(request)).then((loaded) => {
      if (signal.aborted) return;
      entry.loaded = loaded;
      if (!PYTHON_FILE.test(path)) entry.scripts = scriptsOf(entry, loaded.file);
      this.#relist(entry);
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

  async #loadTypeScript(request: LoadRequest): Promise<Loaded> {
    return this.#python.withUses(await this.#loader.load(request), request);
  }

  /** A script that a TypeScript DAG calls may do anything when it is run, and only that DAG's load can tell which those are. */
  async #loadPython(request: LoadRequest): Promise<Loaded> {
    const { path, dependencies } = request;
    const nextLoad = (): Promise<void> | undefined =>
      [...this.#entries].find(([other, entry]) => !PYTHON_FILE.test(other) && this.#loading.has(entry))?.[1].loading
        ?.done;
    // The refresh that began this has yet to list the files after it.
    await Promise.resolve();
    for (let load = nextLoad(); load; load = nextLoad()) await load;
    const isScript = (): boolean => [...this.#entries.values()].some(({ scripts }) => scripts.includes(path));
    if (!isScript()) return this.#python.load(request);
    dependencies.addCondition(isScript);
    return { file: { path, bundle: sourceBundle(path), manifests: [] }, defined: [] };
  }

  #relist(entry: Entry): void {
    if (!entry.loaded) return;
    const listed = this.#python.withFolder(entry.loaded);
    if (listed === entry.listed) return;
    entry.listed = listed;
    if ("manifests" in listed.file) entry.loaded = listed;
    this.revision++;
  }

  #abandon(entry: Entry): void {
    entry.abort.abort();
    this.#loading.delete(entry);
  }
}

function scriptsOf({ root, dependencies, scripts }: Entry, file: DagFile): string[] {
  const paths =
    "bundle" in file
      ? Object.keys(file.bundle.sources)
      : [...scripts, ...Array.from(dependencies.paths, (path) => pathFrom(root, path))];
  return [...new Set(paths.filter((path) => path.endsWith(".py")))];
}
