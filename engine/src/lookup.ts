import { type InstanceId, instanceName, UNMAPPED } from "@zonda/core/execution";
import { storableText } from "@zonda/core/failure";
import { Refusal } from "@zonda/core/refusal";
import { suggestion } from "@zonda/core/suggestion";
import type { Dag, DagRun, TaskInstance, Transaction } from "@zonda/prisma/database";

export interface RunName {
  dagId: string;
  runId: string;
}

export async function findDag(client: Transaction, dagId: string): Promise<Dag> {
  const dag = await client.dag.findUnique({ where: { id: storableText(dagId) } });
  if (dag) return dag;
  const dagIds = (await client.dag.findMany({ where: { removedAt: null }, select: { id: true } })).map(({ id }) => id);
  const broken = await client.loadError.findMany({ select: { file: true }, distinct: "file", take: 3 });
  const hint =
    broken.length > 0 ? ` It may be in a file that did not load: ${broken.map(({ file }) => file).join(", ")}.` : "";
  throw new Refusal("NOT_FOUND", `There is no DAG "${dagId}".${suggestion(dagId, dagIds)}${hint}`);
}

export async function findRun(client: Transaction, { dagId, runId }: RunName): Promise<Omit<DagRun, "params">> {
  const dagId_runId = { dagId: storableText(dagId), runId: storableText(runId) };
  const run = await client.dagRun.findUnique({ where: { dagId_runId }, omit: { params: true } });
  if (run) return run;
  await findDag(client, dagId);
  throw new Refusal("NOT_FOUND", `The DAG "${dagId}" has no run "${runId}".`);
}

export async function findInstance(
  client: Transaction,
  { key: runKey, runId }: Pick<DagRun, "key" | "runId">,
  { taskId, mapIndex }: InstanceId,
): Promise<TaskInstance> {
  const runKey_taskId_mapIndex = { runKey, taskId: storableText(taskId), mapIndex };
  const instance = await client.taskInstance.findUnique({ where: { runKey_taskId_mapIndex } });
  if (instance) return instance;
  const firsts = await client.taskInstance.findMany({
    where: { runKey, mapIndex: { in: [UNMAPPED, 0] }, removed: false },
    select: { taskId: true, mapIndex: true },
    orderBy: { mapIndex: "asc" },
  });
  const own = firsts.find((first) => first.taskId === taskId);
  const hint = own ? ` Did you mean "${instanceName(own)}"?` : suggestion(taskId, firsts.map(instanceName));
  throw new Refusal("NOT_FOUND", `The run "${runId}" has no task "${instanceName({ taskId, mapIndex })}".${hint}`);
}
