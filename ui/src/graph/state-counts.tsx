import type { ReactNode } from "react";
import { STATES, StateIcon } from "../kit/state.tsx";
import { byUrgency, type Counts, type TaskStatus } from "./status.ts";

export function StateCounts({ counts }: { counts: Counts }): ReactNode {
  return (
    <span className="state-counts" title={countsInWords(counts)}>
      {byUrgency(counts).map(({ state, count }) => (
        <span key={state}>
          <StateIcon state={state} size={11} />
          {count.toLocaleString("en")}
        </span>
      ))}
    </span>
  );
}

function countsInWords(counts: Counts): string {
  return byUrgency(counts)
    .map(({ state, count }) => `${count} ${STATES[state].label.toLowerCase()}`)
    .join(", ");
}

/** Such as "load, Running, 2 running, 7 success". */
export function nameWithState(name: string, status?: Pick<TaskStatus, "state" | "counts">): string {
  const words = [name, status && STATES[status.state].label, status?.counts && countsInWords(status.counts)];
  return words.filter(Boolean).join(", ");
}
