import { storableText } from "@zonda/core/failure";
import { Refusal } from "@zonda/core/refusal";
import type { Dag, DagRun, Transaction } from "@zonda/prisma/database";

export interface RunName {
  dagId: string;
  runId: string;
}

export async function findDag(client: Transaction, dagId: string): Promise<Dag> {
  const dag = await client.dag.findUnique({ where: { id: storableText(dagId) } });
  if (dag) return dag;
  const broken = await client.loadError.findMany({ select: { file: true }, distinct: "file", take: 3 });
  const hint =
    broken.length > 0 ? ` It may be in a file that did not load: ${broken.map(({ file }) => file).join(", ")}.` : "";
  throw new Refusal("NOT_FOUND", `There is no DAG "${dagId}".${hint}`);
}

export async function findRun(client: Transaction, { dagId, runId }: RunName): Promise<Omit<DagRun, "params">> {
  const dagId_runId = { dagId: storableText(dagId), runId: storableText(runId) };
  const run = await client.dagRun.findUnique({ where: { dagId_runId }, omit: { params: true } });
  if (run) return run;
  await findDag(client, dagId);
  throw new Refusal("NOT_FOUND", `The DAG "${dagId}" has no run "${runId}".`);
}
