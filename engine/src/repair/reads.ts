import { Refusal } from "@zonda/core/errors";
import type { MarkedState } from "@zonda/core/planner";
import { authorize, type Session } from "../access/session.ts";
import { instanceIdOf, type RunName } from "../runs/lookup.ts";
import { type ClearRequest, type ClearResult, clear } from "./clear.ts";
import { type Marked, previewMark } from "./mark.ts";

export function readClearPreview(session: Session, request: ClearRequest): Promise<ClearResult> {
  return clear(authorize(session, "read"), { ...request, dryRun: true });
}

export function readMarkPreview(
  session: Session,
  { taskId, mapIndex, state, ...run }: RunName & { taskId?: string; mapIndex?: number; state: MarkedState },
): Promise<Marked[]> {
  const engine = authorize(session, "read");
  if (taskId !== undefined) return previewMark(engine, run, instanceIdOf({ taskId, mapIndex }), state);
  if (mapIndex !== undefined) throw new Refusal("INVALID", "A `mapIndex` needs a `taskId`.");
  return previewMark(engine, run, undefined, state);
}
