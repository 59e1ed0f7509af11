import { tmpdir } from "node:os";
import type { Engine } from "@zonda/engine";
import { FolderCheck } from "@zonda/engine/telemetry";

/** Watches the folder in which tasks keep their files. A worker that took tasks while it is full would fail them all. */
export class TemporaryFolder implements Disposable {
  readonly #problems: Engine["problems"];
  readonly #folder: FolderCheck;
  readonly #timer: NodeJS.Timeout;

  constructor({ problems, timing }: Engine, env: NodeJS.ProcessEnv) {
    this.#problems = problems;
    this.#folder = new FolderCheck(env["TMPDIR"] || tmpdir());
    this.#timer = setInterval(() => void this.isFull(), timing.sweepMs).unref();
    void this.isFull();
  }

  async isFull(): Promise<boolean> {
    const { path } = this.#folder;
    const isFull = await this.#folder.isFull();
    if (isFull) {
      this.#problems.begin("temporaryFolder", {
        kind: "temporaryFolder",
        summary: "The temporary folder is full, so the worker takes no tasks.",
        detail: `Make room in ${path}, or set TMPDIR to another folder.`,
      });
    } else this.#problems.end("temporaryFolder", `There is room in ${path} again, and the worker takes tasks.`);
    return isFull;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
