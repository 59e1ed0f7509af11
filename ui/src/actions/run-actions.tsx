import type { RunState } from "@zonda/core/states";
import type { ReactNode } from "react";

export function RunActions(_: { dagId: string; runId: string; state: RunState }): ReactNode {
  return null;
}
