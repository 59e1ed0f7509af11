import type { Engine } from "../engine.ts";

/** Those of the DAGs whose schedule is off, in the order of their ids. */
export async function pausedAmong({ prisma }: Engine, dagIds: string[]): Promise<string[]> {
  const where = { id: { in: dagIds }, paused: true };
  return (await prisma.dag.findMany({ where, select: { id: true }, orderBy: { id: "asc" } })).map(({ id }) => id);
}
