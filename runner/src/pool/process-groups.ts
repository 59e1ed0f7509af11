import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Writable } from "node:stream";

/** Windows has no process groups, but itself ends a process's children with it unless they are detached. */
export const HAS_GROUPS = process.platform !== "win32";

/** Each line lists the groups to kill. Its input ends when this process does, by whatever means. */
const WATCHDOG = 'while read -r line; do doomed=$line; done; for id in $doomed; do kill -s KILL -- "-$id"; done';

const guarded = new Set<number>();
let watchdog: ChildProcessByStdio<Writable, null, null> | undefined;

/** Makes sure that a group does not outlive this process. A runner in a busy loop could not see to that itself. */
export function guardGroup(id: number): void {
  guarded.add(id);
  tellWatchdog();
}

/** Stops guarding a group. One that has no members left must be released, since its id may be given to another. */
export function releaseGroup(id: number): void {
  guarded.delete(id);
  tellWatchdog();
}

export function killGroup(id: number): void {
  if (!guarded.has(id)) return;
  try {
    process.kill(HAS_GROUPS ? -id : id, "SIGKILL");
  } catch {
    // Nothing is left of it.
  }
  releaseGroup(id);
}

function tellWatchdog(): void {
  if (!HAS_GROUPS) return;
  watchdog ??= startWatchdog();
  watchdog.stdin.write(`${[...guarded].join(" ")}\n`);
}

function startWatchdog(): ChildProcessByStdio<Writable, null, null> {
  const shell = spawn(WATCHDOG, { shell: true, env: {}, detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const forget = (): void => {
    if (watchdog === shell) watchdog = undefined;
  };
  shell.on("error", forget).on("exit", forget).unref();
  shell.stdin.on("error", forget);
  return shell;
}
