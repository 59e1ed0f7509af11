/** Windows has no process groups, but itself ends a process's children with it unless they are detached. */
export const HAS_GROUPS = process.platform !== "win32";

/** What a terminal or a service manager sends to ask Zonda to drain. They may reach all of its processes. */
export const STOP_SIGNALS: readonly NodeJS.Signals[] = ["SIGTERM", "SIGINT", "SIGHUP"];

export function signalGroup(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(HAS_GROUPS ? -id : id, signal);
  } catch {
    // Nothing is left of it.
  }
}

export function groupExists(id: number): boolean {
  try {
    return process.kill(-id, 0);
  } catch {
    return false;
  }
}

/** On a clock that all the processes of a machine share. */
export function machineTimeMs(): number {
  return Number(process.hrtime.bigint() / 1_000_000n);
}
