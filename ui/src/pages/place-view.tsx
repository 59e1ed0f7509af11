import "./pages.css";
import type { ReactNode } from "react";
import { LinksGraph } from "../graph/links-graph.tsx";
import type { Place } from "../place.ts";
import { RunView } from "../run/run-view.tsx";
import { DagPage } from "./dag/dag-page.tsx";

/** Draws any place, and fills its parent, which needs a definite height. */
export function PlaceView({ place }: { place: Place }): ReactNode {
  switch (place.view) {
    case "dag":
      return <DagPage key={place.dagId} place={place} />;
    case "run":
      return <RunView key={`${place.dagId}/${place.runId}`} place={place} />;
    default:
      return <LinksGraph />;
  }
}
