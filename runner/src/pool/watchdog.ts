// A program that kills a worker's runners, and all that they started, when the worker ends or lets its deadline pass. It is
// a process of its own, so that this holds for a worker that is blocked or stopped. process-groups.ts writes its input.
import { createInterface } from "node:readline";
import { listProcesses } from "../child/leftovers/process-table.ts";
import { AwakeTimer } from "./awake-timer.ts";
import { HAS_GROUPS, machineTimeMs, signalGroup, STOP_SIGNALS } from "./signals.ts";

for (const signal of STOP_SIGNALS) process.on(signal, () => {});
// Says that it has started. `console` ignores a worker that has already gone.
console.log();

let groups: number[] = [];
let timer: AwakeTimer | undefined;
let latestDeadline = -Infinity;

for await (const line of createInterface({ input: process.stdin })) {
  const [deadline = 0, ...ids] = line.trim().split(" ").map(Number);
  groups = ids;
  if (deadline > latestDeadline) putOff(deadline);
  // A worker that wakes after its deadline may not start what it had claimed before.
  if (timer?.hasEnded) killAll();
}
timer?.cancel();
killAll();

/** One that was set just before the machine slept has passed by now, and must not cut short the one before. */
function putOff(deadline: number): void {
  latestDeadline = deadline;
  const ms = deadline - machineTimeMs();
  if (timer && ms < timer.leftMs) return;
  timer?.cancel();
  timer = new AwakeTimer(ms, killAll);
}

/** A worker that is not running has not passed on the groups that its runners have started since. */
function killAll(): void {
  const doomed = new Set<number>();
  for (let found = groups; found.length > 0; found = HAS_GROUPS ? groupsStartedBy(doomed) : []) {
    for (const id of found) {
      doomed.add(id);
      // Stopped, it starts nothing more, and its children can still be traced to it.
      signalGroup(id, "SIGSTOP");
    }
  }
  for (const id of doomed) signalGroup(id, "SIGKILL");
}

function groupsStartedBy(known: ReadonlySet<number>): number[] {
  const all = listProcesses();
  const members = new Set(all.filter(({ group }) => known.has(group)).map(({ pid }) => pid));
  return all.filter(({ parent, group }) => members.has(parent) && !known.has(group)).map(({ group }) => group);
}
