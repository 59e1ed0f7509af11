import type { ReactNode } from "react";
import type { InstanceRef } from "../place.ts";

export function ApprovalForm(_: { dagId: string; runId: string; task: InstanceRef }): ReactNode {
  return null;
}
