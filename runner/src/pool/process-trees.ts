import { listProcesses } from "../child/leftovers/process-table.ts";
import { HAS_GROUPS, signalGroup } from "./signals.ts";

/** Kills process groups, and those that their members have started. */
export function killTrees(groups: readonly number[]): void {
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
