import childProcess, { ChildProcess } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { observe } from "../intercept.ts";
import { listProcesses } from "./process-table.ts";

/** Told when a process is started in a group of its own, and when that group is gone. */
export type OnGroup = (id: number, exists: boolean) => void;

/** Knows which processes users' code has started since `forget`. */
export class Subprocesses {
  readonly #running = new Set<ChildProcess>();
  readonly #groups = new Set<number>();
  #hasStarted = false;
  /** Whether one may have inherited this process's output. */
  #mayPrint = false;

  constructor(onGroup: OnGroup) {
    observe(ChildProcess.prototype, "spawn", (child, [options]) => {
      if (!(child instanceof ChildProcess) || child.pid === undefined) return;
      const { pid } = child;
      this.#hasStarted = true;
      this.#mayPrint ||= !child.stdout || !child.stderr;
      this.#running.add(child);
      child.once("exit", () => {
        this.#running.delete(child);
        if (this.#groups.has(pid) && !hasMembers(pid) && this.#groups.delete(pid)) onGroup(pid, false);
      });
      if (typeof options === "object" && options && "detached" in options && options.detached) {
        this.#groups.add(pid);
        onGroup(pid, true);
      }
    });
    for (const method of ["spawnSync", "execSync", "execFileSync"]) {
      observe(childProcess, method, () => {
        this.#hasStarted = this.#mayPrint = true;
      });
    }
    syncBuiltinESMExports();
  }

  get isAnyRunning(): boolean {
    if (this.#running.size > 0) return true;
    if (!this.#hasStarted || process.platform === "win32") return false;
    const groups = new Set([process.pid, ...this.#groups]);
    return listProcesses().some(({ pid, group }) => pid !== process.pid && groups.has(group));
  }

  /** Whether none can print into a later call's log. Windows has no groups by which to find a child's children. */
  get areApart(): boolean {
    return process.platform === "win32" ? !this.#hasStarted : !(this.#mayPrint && this.isAnyRunning);
  }

  /** For when none is running. */
  forget(): void {
    if (process.platform === "win32") return;
    this.#hasStarted = this.#mayPrint = false;
    this.#groups.clear();
  }
}

function hasMembers(group: number): boolean {
  try {
    return process.kill(-group, 0);
  } catch {
    return false;
  }
}
