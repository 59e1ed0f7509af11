import type { ReactNode } from "react";

export function DagActions(_: { dagId: string }): ReactNode {
  return null;
}
