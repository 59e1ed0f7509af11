import type { Reason } from "@zonda/core/runs";
import type { Engine } from "../engine.ts";
import { describeProblem } from "../telemetry/problems.ts";
import { LIVE_PROBLEMS } from "../telemetry/shared-problems.ts";

/** While the database can't be written, nothing starts and no result is recorded. */
export function databaseReason({ problems }: Engine): Reason | undefined {
  const problem = problems.get("database");
  return problem && { kind: "problem", message: describeProblem(problem) };
}

/** By name, the queues that have workers, of which none takes tasks. */
export async function readPausedQueues({ prisma }: Engine): Promise<Map<string, Reason>> {
  const paused = await prisma.$queryRaw<{ queue: string; cause: string }[]>`
    SELECT queue, min("processName" || ': ' || summary || ' ' || detail) AS cause
    FROM "Worker" CROSS JOIN unnest(queues) AS queue
    LEFT JOIN ${LIVE_PROBLEMS} AS problem ON problem.process = "Worker".process AND kind = 'temporaryFolder'
    WHERE "leaseUntil" > now() GROUP BY queue HAVING bool_and(kind IS NOT NULL)`;
  return new Map(paused.map(({ queue, cause }) => [queue, { kind: "problem", message: `It waits for the ${cause}` }]));
}
