import type { ReactNode } from "react";
import { Pending } from "../kit/notes.tsx";
import type { Place } from "../place.ts";

export function RunView(_: { place: Extract<Place, { view: "run" }> }): ReactNode {
  return <Pending of={{}} />;
}
