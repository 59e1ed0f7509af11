import type { ReactNode } from "react";

export function TriggerDialog(_: { dagId: string; onClose(this: void): void }): ReactNode {
  return null;
}
