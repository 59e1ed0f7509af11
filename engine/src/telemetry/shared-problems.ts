import { hostname } from "node:os";
import { Prisma } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import { WakeUp } from "../bus/wake-up.ts";
import type { Engine } from "../engine.ts";
import type { CurrentProblem } from "./problems.ts";

export interface ProcessProblem extends CurrentProblem {
  /** Such as "worker on host-1". */
  processName: string;
}

type ProcessRole = "server" | "worker";

export function processName(role: ProcessRole): string {
  return `${role} on ${hostname()}`;
}

/** Those of a process that died, or that can no longer write, run out as its lease would. */
export const LIVE_PROBLEMS = Prisma.sql`
  (SELECT process, "processName", kind, summary, detail, since FROM "Problem" WHERE until > now())`;

/** Keeps this process's problems in the database, for every server's page. It writes nothing while there are none. */
export function shareProblems(engine: Engine, role: ProcessRole): AsyncDisposable {
  const { problems, timing, bus, log } = engine;
  const changed = new WakeUp();
  const observe = (): void => changed.signal();
  problems.observers.add(observe);
  let isStopped = false;
  let hasStored = false;

  async function share(): Promise<void> {
    // Writing that down would only be refused too, and the servers find it out for themselves.
    if (problems.get("database")) return;
    const current = isStopped ? [] : problems.all;
    if (current.length === 0 && !hasStored) return;
    hasStored = true;
    await store(engine, processName(role), current);
    hasStored = current.length > 0;
    bus.announce(topics.workers);
  }

  const sharing = (async (): Promise<void> => {
    for (let isLast = false; !isLast; ) {
      isLast = isStopped;
      await share().catch((error: unknown) => log.debug({ err: error }, "This process's problems were not stored."));
      if (!isStopped) await changed.wait(timing.leaseMs / 4);
    }
  })();
  return {
    async [Symbol.asyncDispose]() {
      problems.observers.delete(observe);
      isStopped = true;
      changed.signal();
      await sharing;
    },
  };
}

async function store({ prisma, problems, timing }: Engine, name: string, current: CurrentProblem[]): Promise<void> {
  await prisma.$executeRaw`
    WITH gone AS (DELETE FROM "Problem" WHERE process = ${problems.process} OR until < now())
    INSERT INTO "Problem" (id, process, "processName", kind, summary, detail, since, until)
    SELECT gen_random_uuid(), ${problems.process}, ${name}, kind, summary, detail, since,
      now() + ${timing.leaseMs}::int * interval '1 ms'
    FROM json_to_recordset(${JSON.stringify(current)}::json) AS current (kind text, summary text, detail text, since timestamptz)`;
}

const MOST_READ = 100;

export function readOthersProblems({ prisma, problems }: Engine): Promise<ProcessProblem[]> {
  return prisma.$queryRaw`
    SELECT "processName", kind, summary, detail, since FROM ${LIVE_PROBLEMS} AS problem
    WHERE process <> ${problems.process} ORDER BY since, "processName", summary LIMIT ${MOST_READ}`;
}
