import childProcess, { ChildProcess } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { observe } from "./observe.ts";
import { listProcesses } from "./process-table.ts";

/** Told when a process is started in a group of its own, and when that group is gone. */
export type OnGroup = (id: number, exists: boolean) => void;

export interface Straggler {
  command: string;
  /** Of the call that started it, or else of the last that started anything. */
  stack: string;
}

/** Knows which processes users' code has started since `forget`. */
export class Subprocesses {
  readonly #running = new Map<ChildProcess, Error>();
  readonly #groups = new Set<number>();
  #lastStart: Error | undefined;

  constructor(onGroup: OnGroup) {
    observe(ChildProcess.prototype, "spawn", (child, [options]) => {
      if (!(child instanceof ChildProcess) || child.pid === undefined) return;
      const { pid } = child;
      this.#lastStart = new Error();
      this.#running.set(child, this.#lastStart);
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
        this.#lastStart = new Error();
      });
    }
    syncBuiltinESMExports();
  }

  /** Windows has no groups by which to find what a child has started in its turn, so there anything may be left. */
  get areAccountedFor(): boolean {
    return this.#running.size === 0 && (!this.#lastStart || process.platform !== "win32");
  }

  /** A process that is still running, unless it has been told to end. */
  straggler(): Straggler | undefined {
    for (const [child, { stack = "" }] of this.#running) {
      if (!child.killed) return { command: child.spawnfile, stack };
    }
    if (!this.#lastStart || !this.areAccountedFor) return undefined;
    const groups = new Set([process.pid, ...this.#groups]);
    const found = listProcesses().find(({ pid, group }) => pid !== process.pid && groups.has(group));
    return found && { command: found.command, stack: this.#lastStart.stack ?? "" };
  }

  forget(): void {
    this.#lastStart = undefined;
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
