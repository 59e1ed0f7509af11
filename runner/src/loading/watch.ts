import type { DagFile } from "@zonda/core/dags";
import type { LoadedFiles } from "./loaded-files.ts";
import { PathWatcher } from "./path-watcher.ts";

/** A save is often several steps, between which the file is empty or gone. */
const SETTLE_MS = 60;
const MAX_SETTLE_MS = 400;
/** How long a change waits, once nothing else is happening, for files that are still loading. */
const PATIENCE_MS = 400;
/** When a file that is loading is reported as such. The first list waits this long. */
const OVERDUE_MS = 3_000;
const RETRY_MS = 2_000;

export interface WatchListener {
  onLoad: (files: DagFile[]) => Promise<void>;
  onError: (error: Error) => void;
}

/** Keeps the loaded files up to date with their folder, and hands on the list of files when it changes. */
export class Watch {
  readonly #folder: string;
  readonly #loaded: LoadedFiles;
  readonly #listener: WatchListener;
  readonly #watcher = new PathWatcher(
    () => this.hint(),
    (error) => this.#report(error),
  );
  #first: { resolve(): void; reject(error: unknown): void } | undefined;
  #refreshTimer: NodeJS.Timeout | undefined;
  #firstHintAt: number | undefined;
  #publishTimer: NodeJS.Timeout | undefined;
  #publishing = Promise.resolve();
  #published: string | undefined;
  #lastError: string | undefined;
  #isClosed = false;

  constructor(folder: string, loaded: LoadedFiles, listener: WatchListener) {
    this.#folder = folder;
    this.#loaded = loaded;
    this.#listener = listener;
  }

  /** Settles as the first `onLoad` does. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#first = { resolve, reject };
      this.#loaded.refresh();
      this.#loaded.onProgress = () => this.#progressed();
      this.#progressed();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#refreshTimer);
    clearTimeout(this.#publishTimer);
    this.#watcher.close();
    await this.#publishing;
    this.#first?.resolve();
  }

  /** Something may have changed. */
  hint(): void {
    if (this.#isClosed) return;
    this.#firstHintAt ??= performance.now();
    if (this.#refreshTimer && performance.now() - this.#firstHintAt > MAX_SETTLE_MS) return;
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = setTimeout(() => this.#refresh(), SETTLE_MS);
  }

  #refresh(): void {
    this.#refreshTimer = this.#firstHintAt = undefined;
    try {
      this.#loaded.refresh();
      this.#lastError = undefined;
      this.#progressed();
    } catch (error) {
      // A folder that is gone or unreadable says nothing of its DAGs, so they stay as they were.
      this.#report(error);
      this.#updateWatcher();
    }
  }

  #progressed(): void {
    const patience = this.#first ? OVERDUE_MS : PATIENCE_MS;
    this.#publishIn(Math.max(0, patience - this.#loaded.stalledMs()));
  }

  #publishIn(ms: number): void {
    if (this.#isClosed) return;
    clearTimeout(this.#publishTimer);
    this.#publishTimer = setTimeout(() => {
      this.#publishTimer = undefined;
      this.#updateWatcher();
      this.#publishing = this.#publishing.then(() => this.#publish());
    }, ms);
  }

  async #publish(): Promise<void> {
    // A timer that was set while this waited its turn means that more has begun to load.
    if (this.#isClosed || this.#publishTimer) return;
    const loaded = this.#loaded;
    const overdue = loaded.overdue(OVERDUE_MS);
    const state = JSON.stringify([loaded.revision, ...overdue]);
    if (loaded.isLoading) this.#publishIn(OVERDUE_MS);
    if (state === this.#published) return;

    const first = this.#first;
    this.#first = undefined;
    try {
      await this.#listener.onLoad(loaded.files(overdue));
      this.#published = state;
      first?.resolve();
    } catch (error) {
      if (first) return first.reject(error);
      this.#report(error);
      this.#publishIn(RETRY_MS);
    }
  }

  #updateWatcher(): void {
    const { dependencies, folders } = this.#loaded;
    this.#watcher.update({ paths: dependencies, folders, root: this.#folder });
  }

  /** A fault that lasts is reported once. */
  #report(thrown: unknown): void {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    if (error.message !== this.#lastError) this.#listener.onError(error);
    this.#lastError = error.message;
  }
}
