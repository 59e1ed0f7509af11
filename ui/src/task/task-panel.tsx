import type { ReactNode } from "react";
import type { InstanceRef } from "../place.ts";

interface TaskPanelProps {
  dagId: string;
  runId: string;
  task: InstanceRef;
  revision: number;
  onSelect(this: void, task: InstanceRef): void;
  onClose(this: void): void;
}

export function TaskPanel({ task }: TaskPanelProps): ReactNode {
  return <h2>{task.taskId}</h2>;
}
