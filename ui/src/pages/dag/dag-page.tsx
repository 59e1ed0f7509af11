import type { ReactNode } from "react";
import { DagActions } from "../../actions/dag-actions.tsx";
import { VersionGraph } from "../../graph/version-graph.tsx";
import { RunGrid } from "../../grid/run-grid.tsx";
import type { Place } from "../../place.ts";
import { ScheduleView } from "../../schedule/schedule-view.tsx";

export function DagPage({ place: { dagId, tab, version } }: { place: Extract<Place, { view: "dag" }> }): ReactNode {
  return (
    <div style={{ display: "grid", gridTemplateRows: "auto minmax(0, 1fr)", height: "100%" }}>
      <DagActions dagId={dagId} />
      {tab === "graph" && <VersionGraph dagId={dagId} version={version} />}
      {tab === "schedule" && <ScheduleView dagId={dagId} />}
      {(tab ?? "grid") === "grid" && <RunGrid dagId={dagId} />}
    </div>
  );
}
