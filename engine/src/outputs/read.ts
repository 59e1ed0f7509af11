import { Refusal } from "@zonda/core/errors";
import { instanceName } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import pLimit from "p-limit";
import type { Engine } from "../engine.ts";
import { IS_REFERRED_TO } from "./collect.ts";
import { isPointer, valueBytes } from "./pointer.ts";
import { needsStore } from "./store.ts";

const READS_AT_ONCE = 8;

interface Producer {
  dagId: string;
  runId: string;
  taskId: string;
  mapIndex: number;
}

/** A value as its task gave it, from what stands for it in the database. */
export async function readStored(engine: Engine, stored: Encoded): Promise<Encoded> {
  return engine.keyring.openValue(isPointer(stored) ? await follow(engine, stored) : stored);
}

async function follow({ prisma, outputs }: Engine, pointer: string): Promise<Encoded> {
  if (!outputs) throw needsStore();
  try {
    return await outputs.read(pointer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [producer] = await prisma.$queryRaw<Producer[]>`
      SELECT run."dagId", run."runId", object."taskId", object."mapIndex"
      FROM "OutputObject" AS object JOIN "DagRun" AS run ON run.key = object."runKey"
      WHERE pointer = ${pointer} AND ${IS_REFERRED_TO}`;
    // No refusal, so that a worker reads again.
    if (!producer) throw new Error("A value was replaced or deleted while it was being read.", { cause: error });
    const place = `That is "${instanceName(producer)}", in the run "${producer.runId}" of "${producer.dagId}".`;
    throw new Refusal(error.code, `${error.message} ${place}`);
  }
}

/** Does that in place to each row. If the store's objects take them over `limitBytes`, it reads none, and says no. */
export async function readStoredWithin(
  engine: Engine,
  rows: readonly { data: Encoded | null }[],
  limitBytes: number,
): Promise<boolean> {
  if (rows.some(({ data }) => isPointer(data))) {
    if (rows.reduce((sum, { data }) => sum + valueBytes(data ?? ""), 0) > limitBytes) return false;
    const inTurn = pLimit(READS_AT_ONCE);
    await inTurn
      .map(rows, async (row) => {
        if (isPointer(row.data)) row.data = await follow(engine, row.data);
      })
      .finally(() => inTurn.clearQueue());
  }
  for (const row of rows) row.data &&= engine.keyring.openValue(row.data);
  return true;
}
