import type { ReactNode } from "react";
import type { InstanceRef } from "../place.ts";

export function LogView(_: { dagId: string; runId: string; task?: InstanceRef; attempt?: number }): ReactNode {
  return null;
}
