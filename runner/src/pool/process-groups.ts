import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { distProgram } from "./dist-program.ts";
import { HAS_GROUPS, machineTimeMs, signalGroup } from "./signals.ts";

/** Without a deadline a shell will do for a watchdog, at a fraction of the memory and the start-up time of Node. */
const SHELL_WATCHDOG = `trap '' TERM INT HUP PIPE; echo
while read -r deadline ids; do doomed=$ids; done; for id in $doomed; do kill -s KILL -- "-$id"; done`;

/** Told why the watchdog could not start, and with nothing that one has. */
export type OnWatchdog = (fault?: string) => void;

/**
 * Makes sure that process groups outlive neither this process nor its deadline. A runner in a busy loop could not see to
 * that itself, so a watchdog does. Each line of its input is the deadline and the groups, and the input ends when this
 * process does, by whatever means.
 */
export class ProcessGroups {
  readonly #guarded = new Set<number>();
  #deadline: number | undefined;
  #watchdog: ChildProcessByStdio<Writable, Readable, null> | undefined;
  #isClosed = false;
  #followsTrees = false;
  readonly #onWatchdog: OnWatchdog | undefined;

  constructor(onWatchdog?: OnWatchdog) {
    this.#onWatchdog = onWatchdog;
  }

  guard(id: number): void {
    this.#guarded.add(id);
    this.#tellWatchdog();
  }

  /** Stops guarding a group. One that has no members left must be released, since its id may be given to another. */
  release(id: number): void {
    this.#guarded.delete(id);
    this.#tellWatchdog();
  }

  kill(id: number): void {
    if (!this.#guarded.has(id)) return;
    signalGroup(id, "SIGKILL");
    this.release(id);
  }

  /** `time` is by `performance.now()`. The first call must come before any group is guarded. */
  killAllAt(time: number): void {
    this.#deadline = Math.round(machineTimeMs() + time - performance.now());
    this.#tellWatchdog();
  }

  /** Has the watchdog also kill the groups that the guarded ones have started unreported, which a shell can't find. */
  followTrees(): void {
    const shell = this.#deadline === undefined && !this.#followsTrees ? this.#watchdog : undefined;
    this.#followsTrees = true;
    if (!shell) return;
    this.#watchdog = undefined;
    this.#tellWatchdog();
    shell.stdin.end("never\n");
  }

  /** Lets the watchdog go, which kills any group that is left. */
  close(): void {
    this.#isClosed = true;
    this.#watchdog?.stdin.end();
  }

  #tellWatchdog(): void {
    if (this.#isClosed || (!HAS_GROUPS && this.#deadline === undefined)) return;
    this.#watchdog ??= this.#startWatchdog();
    this.#watchdog.stdin.write(`${[this.#deadline ?? "never", ...this.#guarded].join(" ")}\n`);
  }

  #startWatchdog(): ChildProcessByStdio<Writable, Readable, null> {
    const stdio: ["pipe", "pipe", "ignore"] = ["pipe", "pipe", "ignore"];
    const options = { detached: HAS_GROUPS, windowsHide: true, stdio };
    const watchdog =
      this.#deadline === undefined && !this.#followsTrees
        ? spawn(SHELL_WATCHDOG, { ...options, shell: true, env: {} })
        : spawn(process.execPath, [distProgram("watchdog")], { ...options, env: { ...process.env, NODE_OPTIONS: "" } });
    const forget = (): void => {
      if (this.#watchdog === watchdog) this.#watchdog = undefined;
    };
    watchdog.on("error", forget).stdin.on("error", forget);
    watchdog.on("error", ({ message }) => this.#onWatchdog?.(message));
    watchdog.stdout.once("data", () => {
      watchdog.stdout.destroy();
      this.#onWatchdog?.();
    });
    watchdog.on("exit", (code, signal) => {
      forget();
      if (signal) this.#tellWatchdog();
      else if (code !== 0) this.#onWatchdog?.(`${watchdog.spawnargs.join(" ")} exited with ${code}.`);
    });
    watchdog.unref();
    return watchdog;
  }
}
