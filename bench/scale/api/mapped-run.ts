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

/** Without following the run itself. */
export async function ended({ client }: Rig, runId: string): Promise<void> {
  const runListUpdates = { __args: { filter: { dagId: "mapped" }, latest: 1 }, runs: { runId: true, state: true } };
  for await (const update of client.subscribe({ runListUpdates })) {
    const state = update.runListUpdates.runs.find((run) => run.runId === runId)?.state;
    if (state === "success") return;
    if (state === "failed") throw new Error(`The run "${runId}" failed.`);
  }
}
