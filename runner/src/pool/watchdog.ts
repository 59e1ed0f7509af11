// A program that kills a worker's runners, and all that they started, when the worker ends or lets its deadline pass. It is
// a process of its own, so that this holds for a worker that is blocked or stopped. process-groups.ts writes its input.
import { createInterface } from "node:readline";
import { AwakeTimer } from "./awake-timer.ts";
import { killTrees } from "./process-trees.ts";
import { machineTimeMs, STOP_SIGNALS } from "./signals.ts";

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
  killTrees(groups);
}
