import { invalid, storableText } from "@zonda/core/errors";
import type { Engine } from "../engine.ts";
import { findDag } from "../runs/lookup.ts";

export interface ResetRequest {
  dagId: string;
  /** By default the state of the runs that have no key. */
  key?: string;
  allKeys?: boolean;
  /** By default every name. */
  name?: string;
}

/** Unsets names, and gives how many. A run that has read one of them can no longer write it. */
export async function resetState({ prisma }: Engine, { dagId, key, allKeys, name }: ResetRequest): Promise<number> {
  await findDag(prisma, dagId);
  if (allKeys && key !== undefined) throw invalid("Name one key or ask for all keys, and not both.");
  const named = { dagId, name: name && storableText(name) };
  const { count } = await prisma.state.deleteMany({
    where: { ...named, key: allKeys ? undefined : storableText(key ?? "") },
  });
  if (count === 0 && key === undefined && (await prisma.state.findFirst({ where: named, select: { key: true } })))
    throw invalid(`"${dagId}" keeps its state by key. Name one, or ask for all keys.`);
  return count;
}
