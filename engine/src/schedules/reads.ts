import type { ScheduledRun } from "@zonda/core/timetable";
import { authorize, type Session } from "../access/session.ts";
import { nextRuns } from "./next-runs.ts";

export function readNextRuns(session: Session, dagId: string, count: number): Promise<ScheduledRun[]> {
  return nextRuns(authorize(session, "read"), dagId, count);
}
