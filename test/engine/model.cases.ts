import { deploy } from "@zonda/engine/deploys";
import fc from "fast-check";
import { test } from "vitest";
import { admission } from "../../engine/src/pools/admission.ts";
import { setPool } from "../../engine/src/pools/commands.ts";
import { runStarter } from "../../engine/src/runs/run-starter.ts";
import { readSnapshot } from "../../engine/src/runs/writer/read-changes.ts";
import { drive, randomSteps, type Store } from "../model/drive.ts";
import { POOL, randomManifest } from "../model/random-dag.ts";
import type { Stack } from "../support/stack.ts";

/** For a stack with no worker and no loops: the test takes every step itself, through two engines in turn. */
export function modelCases(stack: () => Stack): void {
  test("random DAGs, results, clears and marks leave the store as they leave a simple model", async () => {
    const { engine } = stack();
    const engines = [engine, engine, await stack().addEngine()];
    let turn = 0;
    const store: Store = {
      start: () => stack().trigger("random"),
      async send(runKey, event) {
        await engines[turn++ % engines.length]?.runs.submit(runKey, event);
      },
      async settle() {
        await runStarter(engine).pass();
        await admission(engine).pass();
      },
      read: (runKey) => readSnapshot(engine.versions, engine.prisma, runKey),
      skipAhead: (ms) => stack().skipAhead(ms),
    };
    await setPool(engine, { name: POOL.name, slots: POOL.size });
    const bundle = { hash: "none", code: "", sourceMap: "", sources: {} };
    await fc.assert(
      fc.asyncProperty(randomManifest, randomSteps, async (manifest, steps) => {
        await deploy(engine, "test", [{ path: "random.ts", bundle, manifests: [manifest] }]);
        await drive(store, manifest, steps);
      }),
      { seed: 2, endOnFailure: true, numRuns: Number(process.env.ZONDA_TEST_RUNS ?? 10) },
    );
  });
}
