import type { Manifest } from "@zonda/core/manifest";
import type { Transaction } from "@zonda/prisma/database";
import type { Engine } from "../engine.ts";
import { watchedDate } from "../watches/target.ts";
import type { RunToClear } from "./plan-clear.ts";

const PAGE = 100;

/** The `waitForTask` instances of other runs that watched these tasks of this run, and asked to be cleared with them. */
export async function findFollowers(
  { versions }: Engine,
  client: Transaction,
  run: RunToClear,
  taskIds: ReadonlySet<string>,
): Promise<{ run: RunToClear; taskId: string }[]> {
  const manifestOf = async (versionId: string): Promise<Manifest> =>
    (await versions.get(versionId, client)).graph.manifest;
  const dags = await client.dag.findMany({
    where: { waitsFor: { has: run.dagId } },
    select: { id: true, versionId: true },
  });
  if (dags.length === 0) return [];
  const target = await manifestOf((await client.dag.findUniqueOrThrow({ where: { id: run.dagId } })).versionId);

  const followers: { run: RunToClear; taskId: string }[] = [];
  for (const dag of dags) {
    for (const { id: taskId, work } of (await manifestOf(dag.versionId)).tasks) {
      if (work.type !== "wait" || work.wait.type !== "task") continue;
      const { dagId, taskId: watched, clearWithIt, offsetMs } = work.wait;
      if (!clearWithIt || dagId !== run.dagId || (watched !== undefined && !taskIds.has(watched))) continue;
      const watches = ({ logicalDate }: RunToClear): boolean =>
        watchedDate(target, logicalDate, offsetMs).getTime() === run.logicalDate.getTime();
      const first = new Date(run.logicalDate.getTime() + offsetMs);
      for await (const follower of runsFrom(client, dag.id, first)) {
        if (!watches(follower)) break;
        followers.push({ run: follower, taskId });
      }
    }
  }
  return followers;
}

async function* runsFrom(client: Transaction, dagId: string, first: Date): AsyncGenerator<RunToClear> {
  for (let skip = 0; ; skip += PAGE) {
    const page = await client.dagRun.findMany({
      where: { dagId, logicalDate: { gte: first } },
      select: { key: true, dagId: true, runId: true, logicalDate: true },
      orderBy: [{ logicalDate: "asc" }, { key: "asc" }],
      skip,
      take: PAGE,
    });
    yield* page;
    if (page.length < PAGE) return;
  }
}
