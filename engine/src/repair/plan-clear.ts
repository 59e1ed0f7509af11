import { instanceName } from "@zonda/core/execution";
import { type ClearScope, findStandingSetup, selectForClear } from "@zonda/core/planner/clear-scope";
import type { RunEvent } from "@zonda/core/planner/events";
import { upstreamOf } from "@zonda/core/planner/kin";
import { plan } from "@zonda/core/planner/plan";
import type { Instance } from "@zonda/core/planner/rows";
import type { RunSnapshot } from "@zonda/core/planner/snapshot";
import { Refusal } from "@zonda/core/refusal";
import { isFinished } from "@zonda/core/states";
import type { Transaction } from "@zonda/prisma/database";
import type { Cleared, ClearRequest } from "../commands/clear.ts";
import type { Engine } from "../engine.ts";
import { readSnapshot } from "../runs/read-changes.ts";
import { findFollowers } from "./followers.ts";

export interface RunToClear {
  key: string;
  dagId: string;
  runId: string;
  logicalDate: Date;
}

export interface PlannedClear {
  key: string;
  events: RunEvent[];
  cleared: Cleared[];
}

type Options = ClearRequest & { matches?: (taskId: string) => boolean };

interface Candidate {
  run: RunToClear;
  /** As it will stand once it has moved to the version that it is to run. */
  snapshot: RunSnapshot;
  added: Instance[];
  /** Work that has begun, and that the version has no task to finish. */
  abandoned?: Instance;
  chosen: Map<string, Instance>;
}

/** What a clear does to each run, those of other DAGs that `clearWithIt` draws in included. It changes nothing. */
export async function planClear(
  engine: Engine,
  client: Transaction,
  runs: readonly RunToClear[],
  options: Options,
): Promise<PlannedClear[]> {
  const { matches, mapIndex, downstream, onlyFailed, keepVersion = false } = options;
  const candidates = new Map<string, Candidate>();
  const candidateFor = async (run: RunToClear): Promise<Candidate> => {
    const candidate = candidates.get(run.key) ?? (await readCandidate(engine, client, run, keepVersion));
    candidates.set(run.key, candidate);
    return candidate;
  };

  const toDo: [Candidate, ClearScope][] = [];
  for (const run of runs) {
    const candidate = await candidateFor(run);
    const taskIds = matches && new Set([...candidate.snapshot.graph.nodes.keys()].filter(matches));
    const has = (taskId: string): boolean =>
      mapIndex === undefined || !!candidate.snapshot.instance({ taskId, mapIndex });
    if (!taskIds || [...taskIds].some(has)) toDo.push([candidate, { taskIds, mapIndex, downstream, onlyFailed }]);
  }
  if (runs.length > 0 && toDo.length === 0) {
    const element = mapIndex === undefined ? "" : ` and has an element ${mapIndex}`;
    throw new Refusal(
      "NOT_FOUND",
      `No task of "${options.dagId}" matches "${options.taskId ?? options.taskPattern}"${element}.`,
    );
  }

  for (const [{ run, snapshot, chosen }, scope] of toDo) {
    const news = selectForClear(snapshot, scope).filter((instance) => !chosen.has(instanceName(instance)));
    for (const instance of news) chosen.set(instanceName(instance), instance);
    if (news.length === 0) continue;
    const taskIds = new Set(
      news.flatMap(({ taskId }) => [taskId, snapshot.graph.node(taskId).spec.mappedBy ?? taskId]),
    );
    for (const follower of await findFollowers(engine, client, run, taskIds)) {
      toDo.push([await candidateFor(follower.run), { taskIds: new Set([follower.taskId]), downstream: true }]);
    }
  }
  // Naming a task that only the latest version has is a way to run it for old dates.
  const wanted = ({ chosen, added }: Candidate): boolean =>
    chosen.size > 0 || (!onlyFailed && added.some(({ taskId }) => matches?.(taskId) ?? true));
  return [...candidates.values()].filter(wanted).map(toPlan);
}

async function readCandidate(
  engine: Engine,
  client: Transaction,
  run: RunToClear,
  keepVersion: boolean,
): Promise<Candidate> {
  const stored = await readSnapshot(engine.versions, client, run.key);
  const { versionId } = keepVersion
    ? stored.run
    : await client.dag.findUniqueOrThrow({ where: { id: run.dagId }, select: { versionId: true } });
  if (versionId === stored.run.versionId) return { run, snapshot: stored, added: [], chosen: new Map() };
  const snapshot = stored.under((await engine.versions.get(versionId, client)).graph);
  const changes = plan(snapshot, [{ type: "adopt", versionId }], engine.now());
  snapshot.apply(changes);
  const abandoned = changes.instances.find((instance) => instance.removed && isOwed(stored, instance));
  const isNew = (instance: Instance): boolean =>
    !instance.removed && instance.state === "pending" && stored.instance(instance)?.state !== "pending";
  return { run, snapshot, added: changes.instances.filter(isNew), abandoned, chosen: new Map() };
}

function isOwed(stored: RunSnapshot, id: Instance): boolean {
  const instance = stored.instance(id);
  if (!instance || isFinished(instance.state)) return false;
  const { teardownOf } = stored.graph.node(id.taskId).spec;
  return Boolean(instance.startedAt ?? (teardownOf && upstreamOf(stored, id, teardownOf)?.startedAt));
}

function toPlan({ run: { key, dagId, runId }, snapshot, added, abandoned, chosen }: Candidate): PlannedClear {
  if (abandoned) {
    const problem = `The run "${runId}" has yet to finish "${instanceName(abandoned)}", which the latest version of "${dagId}" has removed or reshaped.`;
    throw new Refusal("CONFLICT", `${problem} Let the run end or cancel it, or keep its version.`);
  }
  const standing = findStandingSetup(snapshot, [...chosen.values()]);
  if (standing) {
    const [setup, teardown] = [instanceName(standing.setup), instanceName(standing.teardown)];
    const problem = `In the run "${runId}", "${setup}" would run again before "${teardown}" has torn down its work.`;
    throw new Refusal("CONFLICT", `${problem} Let the run end or cancel it, which runs the teardown, and then clear.`);
  }
  const instances = [...chosen.values(), ...added].sort((a, b) => a.position - b.position || a.mapIndex - b.mapIndex);
  return {
    key,
    events: [
      { type: "adopt", versionId: snapshot.run.versionId },
      { type: "clear", instances: instances.map(({ taskId, mapIndex }) => ({ taskId, mapIndex })) },
    ],
    cleared: instances.map(({ taskId, mapIndex, state }) => ({ runKey: key, dagId, runId, taskId, mapIndex, state })),
  };
}
