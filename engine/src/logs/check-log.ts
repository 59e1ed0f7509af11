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
