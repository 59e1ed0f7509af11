import type { ClaimedExecution, Encoded, Report, ValueName } from "@zonda/core/runs/execution";
import type { PrismaClient } from "@zonda/prisma/database";
import pLimit from "p-limit";
import { rewriteValues } from "../executions/report-values.ts";
import { pointerTo } from "./pointer.ts";
import type { OutputStore } from "./store.ts";

const WRITES_AT_ONCE = 8;

/** Puts a report's large values in the store, and gives it with pointers in their place. `persist` sits out faults. */
export async function keepOutside(
  prisma: PrismaClient,
  store: OutputStore,
  { executionId, call, run, taskId, mapIndex }: ClaimedExecution,
  report: Report,
  persist: (action: () => Promise<string>) => Promise<string>,
): Promise<Report> {
  // Every claim needs the params, and must not wait for the store.
  if (call === "params") return report;

  // Each try has a name of its own, so no object is ever written twice. Its row comes first, so none goes unrecorded.
  const put = async (name: ValueName, bytes: Buffer): Promise<string> => {
    await store.assertPresent();
    const pointer = pointerTo(bytes);
    const row = { pointer, executionId, runKey: run.key, taskId, mapIndex, name };
    await prisma.outputObject.createMany({ data: row });
    await store.put(pointer, bytes);
    const update = { written: true };
    await prisma.outputObject.upsert({ where: { pointer }, update, create: { ...row, ...update } });
    return pointer;
  };
  const inTurn = pLimit(WRITES_AT_ONCE);
  const keep = (data: Encoded, name: ValueName): Encoded | Promise<Encoded> =>
    Buffer.byteLength(data) > store.thresholdBytes ? inTurn(() => persist(() => put(name, Buffer.from(data)))) : data;
  return rewriteValues(report, keep).finally(() => inTurn.clearQueue());
}
