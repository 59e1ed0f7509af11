import type { DagRun } from "@zonda/client/schema";
import type { ReactNode } from "react";
import { Link } from "../../kit/link.tsx";
import { STATES, StateIcon } from "../../kit/state.tsx";
import { RECENT_COUNT } from "./fields.ts";

/** The newest comes first, as in the grid, and is the only stop for the Tab key. */
export function RecentRuns({ dagId, runs }: { dagId: string; runs: Pick<DagRun, "runId" | "state">[] }): ReactNode {
  return (
    <div className="recent-runs">
      {runs.map(({ runId, state }) => {
        const name = `${runId}, ${STATES[state].label}`;
        const tabIndex = runId === runs[0]?.runId ? 0 : -1;
        return (
          <Link key={runId} to={{ view: "run", dagId, runId }} title={name} aria-label={name} tabIndex={tabIndex}>
            <StateIcon state={state} size={15} />
          </Link>
        );
      })}
      {Array.from({ length: RECENT_COUNT - runs.length }, (_, index) => (
        <span key={index} />
      ))}
    </div>
  );
}
