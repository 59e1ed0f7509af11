import type { ReactNode } from "react";

export function ScheduleView(_: { dagId: string }): ReactNode {
  return null;
}
