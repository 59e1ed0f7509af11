import type { TaskState } from "@zonda/core/states";
import type { MarkedState } from "@zonda/sdk/client/generated/schema";
import { type ReactNode, useState } from "react";
import { Tick } from "../forms/controls.tsx";
import { useHost } from "../host.ts";
import { STATES } from "../kit/state.tsx";
import { nameOf } from "../kit/words.ts";
import type { InstanceRef } from "../place.ts";
import { ConfirmDialog } from "./confirm-dialog.tsx";

const OF_TASK: [MarkedState, string][] = [
  ["success", "What failed only because of it gets its turn. It has no output for the tasks below."],
  ["failed", "With no retry and no notifier."],
  ["skipped", "The tasks below go by their trigger rules."],
];
const OF_RUN: [MarkedState, string][] = [
  ["success", "The run counts as done, whatever its tasks did."],
  ["failed", "The run counts as failed, whatever its tasks did."],
];

interface MarkDialogProps {
  dagId: string;
  runId: string;
  /** Without one, the run is marked. */
  task?: InstanceRef;
  state: TaskState;
  onClose(this: void): void;
}

export function MarkDialog({ dagId, runId, task, state: now, onClose }: MarkDialogProps): ReactNode {
  const { api } = useHost();
  const [state, setState] = useState<MarkedState>(now === "success" ? "failed" : "success");
  const __args = { dagId, runId, state };
  return (
    <ConfirmDialog
      title={`Mark ${task ? nameOf(task) : "this run"}`}
      verb={`Mark as ${state}`}
      look="primary"
      onClose={onClose}
      act={() =>
        task
          ? api.mutate({ markTask: { __args: { ...__args, ...task }, state: true } })
          : api.mutate({ markRun: { __args, state: true } })
      }
    >
      {(task ? OF_TASK : OF_RUN).map(([each, hint]) => (
        <Tick
          key={each}
          group="state"
          label={STATES[each].label}
          hint={hint}
          checked={each === state}
          onChange={() => setState(each)}
        />
      ))}
      <p className="muted">
        {task ? "If it is running, it is stopped." : "What is running is stopped, and teardowns still run."} The mark
        stays until it is cleared.
      </p>
    </ConfirmDialog>
  );
}
