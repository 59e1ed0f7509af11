import type { ClaimedExecution, Report, ValueName } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import pLimit from "p-limit";
import type { Engine } from "../engine.ts";
import { rewriteValues } from "../executions/report-values.ts";
import { pointerTo } from "./pointer.ts";

const WRITES_AT_ONCE = 8;

/** Puts a report's large values in the store, if there is one, and gives it with pointers. `persist` retries faults. */
export async function storeLargeValues(
  { prisma, outputs: store }: Pick<Engine, "prisma" | "outputs">,
  { executionId, call, run, taskId, mapIndex }: ClaimedExecution,
  report: Report,
  persist: (action: () => Promise<string>) => Promise<string>,
): Promise<Report> {
  // Every claim needs the params, and must not wait for the store.
  if (!store || call === "params") return report;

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
