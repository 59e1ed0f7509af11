import childProcess from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** As it is before it is observed. */
const { spawnSync } = childProcess;

export interface ListedProcess {
  pid: number;
  parent: number;
  group: number;
  command: string;
}

/** The processes that are alive, on a system that has process groups. */
export const listProcesses = process.platform === "linux" ? listFromProc : listFromPs;

function listFromProc(): ListedProcess[] {
  return readdirSync("/proc").flatMap((name) => {
    try {
      const stat = Number(name) ? readFileSync(`/proc/${name}/stat`, "utf8") : "";
      const [, command, parent, group] = /^\d+ \((.*)\) [^Z] (\d+) (\d+)/s.exec(stat) ?? [];
      return command === undefined ? [] : { pid: Number(name), parent: Number(parent), group: Number(group), command };
    } catch {
      // It has just ended.
      return [];
    }
  });
}

export function listFromPs(): ListedProcess[] {
  const columns = ["pid=", "ppid=", "pgid=", "stat=", "comm="].flatMap((column) => ["-o", column]);
  const ps = spawnSync("/bin/ps", ["-A", ...columns], { encoding: "utf8", maxBuffer: Infinity });
  return [...(ps.stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.+)$/gm)]
    .map(([, pid, parent, group, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      command,
    }))
    .filter(({ pid }) => pid !== ps.pid);
}
