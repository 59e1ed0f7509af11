import { selectForClear } from "@zonda/core/planner";
import { instanceName, isFinished, UNMAPPED } from "@zonda/core/runs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOf, pick, randomSteps } from "./drive.ts";
import { memoryStore } from "./memory-store.ts";
import { randomManifestWithNestedTeardowns, randomManifestWithTeardown } from "./random-dag.ts";
import { scopesOf } from "./scopes.ts";

/** Judges by what workers see alone. Here a call that was told to stop may take any time to do so. */
async function play(manifest, steps) {
  const store = memoryStore(manifest);
  const key = await store.start();
  const run = await store.read(key);
  const scopes = scopesOf(manifest);
  const seen = (spec, { mapIndex }) => ({ taskId: spec.id, mapIndex: spec.mappedBy ? mapIndex : UNMAPPED });
  /** By teardown: the success of its setup, until it is undone. */
  const standing = new Map();
  const successes = new Map();

  async function send(event) {
    await store.send(key, event);
    await store.settle();
    for (const { setup: spec, teardown } of scopes) {
      for (const setup of [...run.instances.values()].filter(({ taskId }) => taskId === spec.id)) {
        if (!spec.mappedBy && setup.mapIndex !== UNMAPPED) continue;
        const name = instanceName(seen(teardown, setup));
        const success = setup.state === "success" && !setup.removed ? setup.attempt : undefined;
        if (success !== undefined && success !== successes.get(name)) standing.set(name, true);
        if (setup.removed || !isFinished(setup.state)) standing.delete(name);
        successes.set(name, success);
      }
    }
  }

  function expectInTurn(call) {
    for (const { setup, teardown, between } of scopes) {
      const name = instanceName(seen(teardown, call));
      const inScope = (one) => instanceName(seen(teardown, one)) === name;
      const underWay = [...run.executions.values()].filter((one) => one.worker !== null && inScope(one));
      const isUnderWay = (ids) => underWay.some(({ taskId }) => ids.includes(taskId));
      if (between.has(call.taskId)) {
        expect(standing.has(name), `${call.taskId} starts without ${setup.id}`).toBe(true);
        expect(isUnderWay([teardown.id]), `${call.taskId} starts beside ${name}`).toBe(false);
      } else if (call.taskId === setup.id) {
        expect(isUnderWay([...between, teardown.id]), `${setup.id} starts beside its scope`).toBe(false);
      } else if (call.taskId === teardown.id) {
        expect(isUnderWay([...between, setup.id]), `${name} starts beside its scope`).toBe(false);
        standing.delete(name);
      }
    }
  }

  async function work(which, how) {
    const retries = [...run.instances.values()].filter(({ state, removed }) => state === "up_for_retry" && !removed);
    const next = pick([...run.executions.values(), ...retries], which);
    if (!next) return false;
    const sender = { executionId: next.id, worker: "worker" };
    if (!next.call) {
      store.skipAhead(3_600_000);
      await send({ type: "due", instance: next });
    } else if (next.worker === null) {
      expectInTurn(next);
      await send({ type: "claim", ...sender });
    } else await send({ type: "report", ...sender, report: { outcome: outcomeOf(next, how) } });
    return true;
  }

  await send({ type: "start" });
  for (const [what, which, how] of [...steps, ...steps.toReversed()]) {
    const { taskId, mapIndex } = pick(
      [...run.instances.values()].filter(({ removed }) => !removed),
      which,
    );
    const state = pick(["success", "failed", "skipped"], how);
    if (what < 78) await work(which, how);
    else if (what < 88) {
      const scope = { taskIds: new Set([taskId]), mapIndex, downstream: how % 2 === 0, onlyFailed: how % 3 === 0 };
      await send({ type: "clear", instances: selectForClear(run, scope) });
    } else if (what < 98) await send({ type: "mark", instance: { taskId, mapIndex }, state, by: "test" });
    else await send({ type: "end", state: state === "skipped" ? "cancelled" : state, by: "test" });
  }
  for (let turn = 0; !isFinished(run.run.state); turn++) {
    expect(await work(turn, 0), "the run is unfinished, with nothing left to do").toBe(true);
  }
}

test("nothing between a setup and its teardown runs before the one has succeeded, or after the other has begun", async () => {
  await fc.assert(fc.asyncProperty(randomManifestWithTeardown, randomSteps, play), {
    seed: 3,
    endOnFailure: true,
    numRuns: Number(process.env.ZONDA_TEST_RUNS ?? 500),
  });
});

test("the teardown of a setup between the two is between them too, and no order of teardowns keeps a run from ending", async () => {
  await fc.assert(fc.asyncProperty(randomManifestWithNestedTeardowns, randomSteps, play), {
    seed: 3,
    endOnFailure: true,
    numRuns: Number(process.env.ZONDA_TEST_RUNS ?? 300),
  });
});
