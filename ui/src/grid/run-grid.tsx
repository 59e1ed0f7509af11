import type { ReactNode } from "react";
import { Pending } from "../kit/notes.tsx";


export function RunGrid(_: { dagId: string }): ReactNode {
  return <Pending of={{}} />;
}
