import type { ReactNode } from "react";
import { Pending } from "../kit/notes.tsx";
import type { Shape } from "./shape.ts";

export function DagGraph(_: { shape: Shape; selected?: string; onSelect?(this: void, taskId: string): void }): ReactNode {
  return <Pending of={{}} />;
}
