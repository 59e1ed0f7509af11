import { type Failure, Refusal } from "@zonda/core/errors";
import {
  adoptVersion,
  Draft,
  hasFailed,
  hasSetupToTearDown,
  type Instance,
  type RunSnapshot,
  staleAfter,
} from "@zonda/core/planner";
import { isFinished } from "@zonda/core/runs";
import type { Dag, Transaction } from "@zonda/prisma/database";
import { fromJson } from "../database/stored-json.ts";
import type { Engine } from "../engine.ts";
import { readSnapshot } from "../runs/writer/read-changes.ts";

export interface RunToClear {
  key: string;
  dagId: string;
  runId: string;
  logicalDate: Date;
}

/** A run that a clear may change. */
export interface Candidate {
  run: RunToClear;
  stored: RunSnapshot;
  /** As it will stand once it has moved to the version that it is to run. */
  snapshot: RunSnapshot;
  /** What that version adds or reshapes. */
  added: Instance[];
  /** What had failed, and that version has removed, renamed or reshaped. */
  dropped: Instance[];
  /** What went on from those failures. */
  stale: Instance[];
  /** Work that has begun, and that the version has no task to finish. */
  abandoned?: Instance;
}

/** With no version, the run keeps its own. */
export async function readCandidate(
  engine: Engine,
  client: Transaction,
  run: RunToClear,
  versionId: string | undefined,
): Promise<Candidate> {
  const stored = await readSnapshot(engine.versions, client, run.key);
  if (versionId === undefined || versionId === stored.run.versionId) {
    return { run, stored, snapshot: stored, added: [], dropped: [], stale: [] };
  }
  const snapshot = stored.under((await engine.versions.get(versionId, client)).graph);
  const draft = new Draft(snapshot, engine.now());
  adoptVersion(draft, versionId);
  const changes = draft.toChanges();
  snapshot.apply(changes);

  const isNew = (instance: Instance): boolean => {
    const before = stored.instance(instance)?.state;
    return instance.state === "pending" && before !== "pending" && before !== "scheduled" && before !== "queued";
  };
  const gone = changes.instances
    .filter((instance) => instance.removed || isNew(instance))
    .flatMap((instance) => stored.instance(instance) ?? []);
  const dropped = gone.filter((instance) => hasFailed(instance) && !instance.children?.total);
  return {
    run,
    stored,
    snapshot,
    added: changes.instances.filter((instance) => !instance.removed && isNew(instance)),
    dropped,
    stale: staleAfter(stored, dropped),
    abandoned: gone.find((instance) => !snapshot.instance(instance) && isOwed(stored, instance)),
  };
}

function isOwed(stored: RunSnapshot, instance: Instance): boolean {
  return !isFinished(instance.state) && (instance.startedAt !== null || hasSetupToTearDown(stored, instance));
}

/** These leave the other DAGs of their file as they were last saved. */
const OF_ONE_DAG = new Set(["NotExported", "DuplicateId"]);

/** A broken file keeps its last good version, which is not the code that whoever clears has just written. */
export async function refuseBrokenFile(client: Transaction, { id, source, file }: Dag): Promise<void> {
  const errors = await client.loadError.findMany({ where: { source, file }, select: { failure: true } });
  const failure = errors.map((error) => fromJson<Failure>(error.failure)).find(({ name }) => !OF_ONE_DAG.has(name));
  if (!failure) return;
  const place = failure.source ? `${failure.source.file}:${failure.source.line}` : file;
  throw new Refusal(
    "CONFLICT",
    `The latest code of "${id}" can't run, since ${file} does not load. Fix it, or keep the code that the run had.\n` +
      `${place}: ${failure.message}`,
  );
}
