import assert from "node:assert/strict";
import { Rig } from "../../rig.ts";

/** Its DAG, "mapped", has one task with that many elements. */
export function mappedRig(elements: number): Promise<Rig> {
  const file = `import { dag } from "zonda";
export const mapped = dag("mapped", {}, (d) => {
  const list = d.task("list", () => Array.from({ length: ${elements} }, (_, i) => i));
  d.map("each", { over: list.output }, () => {});
});`;
  return Rig.start("redis", { "dags/mapped.ts": file });
}

export async function succeeded(rig: Rig, runId: string): Promise<void> {
  assert.equal(await rig.ended("mapped", runId), "success");
}
