import { hash } from "node:crypto";
import { handleOf, type Wait } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import type { Engine } from "../engine.ts";
import type { AttemptId } from "./attempt-writer.ts";

/**
 * Whether to keep what a check printed that was not ready. One may be made every second for a week, so it is dropped if
 * the log already ends with it, or is full.
 */
export async function isCheckLogWorthKeeping(
  { prisma }: Engine,
  attempt: AttemptId,
  printed: string,
): Promise<boolean> {
  const last = await prisma.logChunk.findFirst({
    where: attempt,
    orderBy: { end: "desc" },
    select: { text: true, end: true },
  });
  return !last || (last.text !== printed && last.end + printed.length <= LIMITS.logBytes);
}

/** Begins the `writeId`s of a call that copies a job's log. Calls that start from one remembered place share it. */
export function markOfCopy(wait: Wait | undefined): string {
  return `${hash("sha256", handleOf(wait) ?? "").slice(0, 12)}:`;
}

/**
 * How much of the start of such a copy to drop. A check's log is stored before the place that it remembers, so one that
 * is cut off between the two leaves lines which the next call prints again. A check that goes on adds nothing to a full log.
 */
export async function lengthNotToCopy(
  { prisma }: Engine,
  attempt: AttemptId,
  { mark, printed, goesOn }: { mark: string; printed: string; goesOn: boolean },
): Promise<number> {
  const select = { writeId: true, end: true };
  const last = await prisma.logChunk.findFirst({ where: attempt, orderBy: { end: "desc" }, select });
  if (goesOn && last && last.end >= LIMITS.logBytes) return printed.length;
  if (!last?.writeId.startsWith(mark)) return 0;
  const where = { ...attempt, writeId: { startsWith: mark } };
  const chunks = await prisma.logChunk.findMany({ where, orderBy: { end: "asc" }, select: { text: true } });
  const stored = chunks.map(({ text }) => text).join("");
  let same = 0;
  while (same < stored.length && stored[same] === printed[same]) same++;
  return same === stored.length ? same : printed.slice(0, same).lastIndexOf("\n") + 1;
}
