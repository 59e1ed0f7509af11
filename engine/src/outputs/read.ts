import type { Encoded } from "@zonda/core/execution";
import { Refusal } from "@zonda/core/refusal";
import pLimit from "p-limit";
import type { Engine } from "../engine.ts";
import { IS_REFERRED_TO } from "./collect.ts";
import { isPointer, valueBytes } from "./pointer.ts";
import { needsStore } from "./store.ts";

const READS_AT_ONCE = 8;

interface Maker {
  dagId: string;
  runId: string;
  taskId: string;
  mapIndex: number;
}

export async function follow({ prisma, outputs }: Engine, pointer: string): Promise<Encoded> {
  if (!outputs) throw needsStore();
  try {
    return await outputs.read(pointer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [maker] = await prisma.$queryRaw<Maker[]>`
      SELECT run."dagId", run."runId", object."taskId", object."mapIndex"
      FROM "OutputObject" AS object JOIN "DagRun" AS run ON run.key = object."runKey"
      WHERE pointer = ${pointer} AND ${IS_REFERRED_TO}`;
    // No refusal, so that a worker reads again.
    if (!maker) throw new Error("A value was replaced or deleted while it was being read.", { cause: error });
    const { dagId, runId, taskId, mapIndex } = maker;
    const task = mapIndex < 0 ? taskId : `${taskId}[${mapIndex}]`;
    throw new Refusal(error.code, `${error.message} That is "${task}", in the run "${runId}" of "${dagId}".`);
  }
}

/** Puts values in the place of the rows' pointers. If all would come to more than `limitBytes`, it reads none, and says no. */
export async function followWithin(
  engine: Engine,
  rows: readonly { data: Encoded | null }[],
  limitBytes: number,
): Promise<boolean> {
  if (!rows.some(({ data }) => isPointer(data))) return true;
  if (rows.reduce((sum, { data }) => sum + valueBytes(data ?? ""), 0) > limitBytes) return false;
  const inTurn = pLimit(READS_AT_ONCE);
  await inTurn
    .map(rows, async (row) => {
      if (isPointer(row.data)) row.data = await follow(engine, row.data);
    })
    .finally(() => inTurn.clearQueue());
  return true;
}
