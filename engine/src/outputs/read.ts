import type { Encoded } from "@zonda/core/execution";
import { Refusal } from "@zonda/core/refusal";
import pLimit from "p-limit";
import type { Engine } from "../engine.ts";
import { IS_REFERRED_TO } from "./collect.ts";
import { isPointer, valueBytes } from "./pointer.ts";
import { needsStore } from "./store.ts";

const READS_AT_ONCE = 8;

export async function follow({ prisma, outputs }: Engine, pointer: string): Promise<Encoded> {
  if (!outputs) throw needsStore();
  try {
    return await outputs.read(pointer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const current = await prisma.$queryRaw<unknown[]>`
      SELECT 1 FROM "OutputObject" AS object WHERE pointer = ${pointer} AND ${IS_REFERRED_TO}`;
    // No refusal, so that a worker reads again.
    throw current.length > 0 ? error : new Error("A value was replaced or deleted while it was being read.");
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
