import type { TaskState } from "@zonda/core/runs";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  Clock,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  RotateCw,
  SkipForward,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";

/** Each state has a shape of its own, so that none is told by colour alone. */
export const STATES: Record<TaskState, { label: string; icon: LucideIcon }> = {
  pending: { label: "Pending", icon: CircleDashed },
  scheduled: { label: "Scheduled", icon: CircleDot },
  queued: { label: "Queued", icon: Clock },
  running: { label: "Running", icon: LoaderCircle },
  waiting: { label: "Waiting", icon: Hourglass },
  up_for_retry: { label: "Up for retry", icon: RotateCw },
  success: { label: "Success", icon: CircleCheck },
  failed: { label: "Failed", icon: CircleX },
  cancelled: { label: "Cancelled", icon: Ban },
  skipped: { label: "Skipped", icon: SkipForward },
  upstream_failed: { label: "Upstream failed", icon: TriangleAlert },
};

export function StateIcon({ state, size = 14 }: { state: TaskState; size?: number }): ReactNode {
  const { label, icon: Icon } = STATES[state];
  return <Icon className="state-icon" data-state={state} size={size} role="img" aria-label={label} />;
}

export function StateBadge({ state }: { state: TaskState }): ReactNode {
  const { label, icon: Icon } = STATES[state];
  return (
    <span className="state-badge" data-state={state}>
      <Icon className="state-icon" data-state={state} size={12} aria-hidden />
      {label}
    </span>
  );
}
