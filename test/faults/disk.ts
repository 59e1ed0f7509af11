import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";

/** A tmpfs mount that can be filled. */
export class SmallDisk implements AsyncDisposable {
  readonly path: string;
  /** What grows to fill it. A process's standard output goes here, so that no room is left in its last page. */
  readonly file: string;
  readonly #bytes: number;
  readonly #log: string | undefined;
  readonly #unmount = (): void => void spawnSync("umount", ["--lazy", this.path]);
  #isFull = false;

  /** What others write to `file` is kept in `log`. */
  constructor(path: string, megabytes: number, log?: string) {
    this.path = path;
    this.file = join(path, "file");
    this.#bytes = megabytes * 2 ** 20;
    this.#log = log;
    mkdirSync(path);
    execFileSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", path]);
    process.once("exit", this.#unmount);
    writeFileSync(this.file, "");
  }

  /** Keeps it full until `meanwhile` is done. False if it already was. */
  async fill(meanwhile: () => Promise<unknown>): Promise<boolean> {
    if (this.#isFull) return false;
    this.#isFull = true;
    await appendFile(this.file, Buffer.alloc(this.#bytes + 1)).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
    });
    await meanwhile();
    this.#empty();
    return true;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#empty();
    process.off("exit", this.#unmount);
    this.#unmount();
  }

  #empty(): void {
    if (this.#log) appendFileSync(this.#log, readFileSync(this.file, "utf8").replaceAll("\0", ""));
    writeFileSync(this.file, "");
    this.#isFull = false;
  }
}
