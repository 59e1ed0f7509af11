import { parseDate, parseEndDate } from "@zonda/core/dates";
import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { Engine } from "../engine.ts";
import { findDag, findRun } from "../runs/lookup.ts";
import type { RunToClear } from "./candidate.ts";
import { type Cleared, type ClearOptions, planClear } from "./plan-clear.ts";
import { taskMatcher } from "./task-pattern.ts";

export interface ClearRequest extends ClearOptions {
  /** In place of `runId`, the runs whose logical dates are in this range, both ends included. */
  start?: string;
  end?: string;
  /** Change nothing. */
  dryRun?: boolean;
}

export interface ClearResult {
  cleared: Cleared[];
  /** What the list does not show. */
  notes: string[];
}

/** Makes tasks run again, stopping those that are running. A dry run gives the same list from the same code. */
export async function clear(engine: Engine, request: ClearRequest): Promise<ClearResult> {
  const matches = await taskMatcher(request);
  const runs = await runsOf(engine, request);
  const options = { ...request, matches };
  const preview = await planClear(engine, engine.prisma, runs, options);
  const outcome =
    request.dryRun || preview.runs.length === 0
      ? preview
      : await engine.runs.transact(async (transaction) => {
          // Locks must be taken all at once and in order, so the preview says which. What it saw may have changed since.
          await transaction.lock([...runs, ...preview.runs].map(({ key }) => key));
          const planned = await planClear(engine, transaction.tx, runs, options);
          await transaction.advance(new Map(planned.runs.map(({ key, events }) => [key, events])));
          return planned;
        });
  return { cleared: outcome.runs.flatMap(({ cleared }) => cleared), notes: outcome.notes };
}

async function runsOf({ prisma, versions }: Engine, { dagId, runId, start, end }: ClearRequest): Promise<RunToClear[]> {
  if (runId !== undefined) {
    if (start !== undefined || end !== undefined)
      throw new Refusal("INVALID", "Give a run id or a range of dates, not both.");
    return [await findRun(prisma, { dagId, runId })];
  }
  const { timezone } = (await versions.get((await findDag(prisma, dagId)).versionId)).graph.manifest;
  const gte = start === undefined ? undefined : parseDate(start, timezone);
  const lte = end === undefined ? undefined : parseEndDate(end, timezone);
  if (gte && lte && lte < gte)
    throw new Refusal("INVALID", `The range ends, at ${end}, before it starts, at ${start}.`);
  const runs = await prisma.dagRun.findMany({
    where: { dagId, logicalDate: { gte, lte } },
    select: { key: true, dagId: true, runId: true, logicalDate: true },
    orderBy: [{ logicalDate: "asc" }, { key: "asc" }],
    take: LIMITS.runsPerClear + 1,
  });
  if (runs.length <= LIMITS.runsPerClear) return runs;
  throw new Refusal(
    "INVALID",
    `That is more than the limit of ${LIMITS.runsPerClear} runs for one clear. Narrow the dates.`,
  );
}
