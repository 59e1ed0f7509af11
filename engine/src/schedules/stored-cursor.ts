import type { Manifest } from "@zonda/core/dags";
import { newCursor, redeployed, resumed, runsAhead, type ScheduleCursor } from "@zonda/core/timetable";
import type { Dag, Prisma } from "@zonda/prisma/database";
import { asJson, fromJson } from "../database/stored-json.ts";

type StoredSchedule = Pick<Dag, "paused" | "cursor" | "removedAt">;

interface ScheduleColumns {
  cursor: Prisma.InputJsonValue;
  nextDueAt: Date | null;
}

/** The DAG's cursor as it stands or, if its schedule is off, as it would if it were switched on now. */
export function liveCursor({ paused, cursor, removedAt }: StoredSchedule, now: Date): ScheduleCursor | undefined {
  if (cursor === null) return undefined;
  const stored = fromJson<ScheduleCursor>(cursor);
  return paused || removedAt ? resumed(stored, now) : stored;
}

export function scheduleColumns(cursor: ScheduleCursor, isOn: boolean, now: Date): ScheduleColumns {
  const [next] = isOn ? runsAhead(cursor, now) : [];
  return { cursor: asJson(cursor), nextDueAt: next?.dueAt ?? null };
}

/** The `paused` option counts only when a DAG first has a schedule: from then on it is the operator's switch. */
export function deployedSchedule(
  before: StoredSchedule | undefined,
  manifest: Manifest,
  now: Date,
): (ScheduleColumns & { paused: boolean }) | undefined {
  const cursor = before && liveCursor(before, now);
  if (cursor)
    return { ...scheduleColumns(redeployed(cursor, manifest, now), !before.paused, now), paused: before.paused };
  if (!manifest.schedule) return undefined;
  const { paused } = manifest.schedule;
  return { ...scheduleColumns(newCursor(manifest, now), !paused, now), paused };
}
