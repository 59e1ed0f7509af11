import type { DagFile, Manifest } from "@zonda/core/dags";
import type { Engine } from "../engine.ts";

/** The queues that the files' DAGs name, and those of older versions that still have work or may be given some. */
export async function queuesInUse(engine: Engine, source: string, files: readonly DagFile[]): Promise<Set<string>> {
  const broken = files.flatMap((file) => ("failure" in file ? file.path : []));
  const [lastGood, unfinished, calls] = await Promise.all([
    engine.prisma.dag.findMany({ where: { source, file: { in: broken } }, select: { versionId: true } }),
    engine.prisma.dagRun.groupBy({ by: "versionId", where: { dag: { source }, state: { in: ["queued", "running"] } } }),
    // A notifier may outlast its run.
    engine.prisma.execution.groupBy({ by: "queue", where: { run: { dag: { source } } } }),
  ]);
  const older = await Promise.all([...lastGood, ...unfinished].map(({ versionId }) => engine.versions.get(versionId)));
  const manifests = [
    ...files.flatMap((file) => ("manifests" in file ? file.manifests : [])),
    ...older.map(({ graph }) => graph.manifest),
  ];
  return new Set([...manifests.flatMap(queuesOf), ...calls.map(({ queue }) => queue)]);
}

function queuesOf({ queue, tasks }: Manifest): string[] {
  return [queue, ...tasks.map((task) => task.queue)];
}
