import type { ReactNode } from "react";
import { Pending } from "../kit/notes.tsx";


export function VersionGraph(_: { dagId: string; version?: number }): ReactNode {
  return <Pending of={{}} />;
}
