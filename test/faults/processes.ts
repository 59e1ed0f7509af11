import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** A time for which a process was stopped. */
export interface Freeze {
  pid: number;
  from: number;
  /** Infinity while it lasts. */
  to: number;
}

/** Says whether the process was still there. */
export function signal(pid: number, name: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export async function descendantsOf(pid: number): Promise<number[]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=", "-o", "ppid="]);
  const table = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const ancestor of family)
    for (const [child, parent] of table) if (child && parent === ancestor) family.push(child);
  return family.slice(1);
}

/** Stops processes until `meanwhile` is done, and until any other freeze of them is. Says whether there were any. */
export async function freeze(record: Freeze[], pids: number[], meanwhile: () => Promise<unknown>): Promise<boolean> {
  const frozen = pids.filter((pid) => signal(pid, "SIGSTOP")).map((pid) => ({ pid, from: Date.now(), to: Infinity }));
  record.push(...frozen);
  const thaw = (): void => {
    for (const one of frozen) {
      one.to = Date.now();
      if (!record.some(({ pid, to }) => pid === one.pid && to === Infinity)) signal(one.pid, "SIGCONT");
    }
  };
  process.once("exit", thaw);
  await meanwhile().finally(() => {
    process.off("exit", thaw);
    thaw();
  });
  return frozen.length > 0;
}
