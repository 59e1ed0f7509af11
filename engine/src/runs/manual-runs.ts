import { Refusal } from "@zonda/core/errors";
import type { DagRun } from "@zonda/prisma/database";
import pLimit from "p-limit";
import type { LockingBatcher } from "../database/locking-batcher.ts";
import { lockDags } from "../database/locks.ts";
import { type Holder, lockIfCurrent } from "../executions/fence.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { isSameInput } from "../secrets/seal-values.ts";
import { createRuns, type NewRun } from "./start-runs.ts";
import type { RunWriter } from "./writer/run-writer.ts";
import type { RunTransaction } from "./writer/transaction.ts";

/** So that tasks' results get their turn between two transactions. */
const RUNS_AT_ONCE = 50;

interface Request {
  run: NewRun;
  /** The logical date, if one was asked for. */
  date: Date | undefined;
  /** The execution that asks, if a task does. */
  holder: Holder | undefined;
  /** The run's key, or why there is none. */
  answer?: string | Refusal;
}

/** Makes the runs that triggers ask for. Those that arrive together share a transaction. */
export class ManualRuns {
  readonly #turns = pLimit(RUNS_AT_ONCE);
  readonly #requests: LockingBatcher<Request>;

  constructor(keyring: Keyring, runs: RunWriter) {
    this.#requests = runs.batchByDag(
      ({ run }) => run.dagId,
      (transaction, batch) => answerAll(transaction, keyring, batch),
    );
  }

  /** Gives the key of the new run, or of the one that already has its id. */
  async make(run: NewRun, date: Date | undefined, holder?: Holder): Promise<string> {
    const request: Request = { run, date, holder };
    // A request whose DAG is held gives up its turn.
    await new Promise((resolve, reject) => {
      void this.#turns(
        () =>
          new Promise<void>((endTurn) => void this.#requests.add(request, endTurn).then(resolve, reject).then(endTurn)),
      );
    });
    if (typeof request.answer === "string") return request.answer;
    throw request.answer ?? new Error("A trigger was left unanswered.");
  }
}

type EarlierRun = Pick<DagRun, "key" | "dagId" | "runId" | "logicalDate"> & {
  position: number;
  /** Null if the run has been cleaned away. */
  params: string | null;
};

async function answerAll(runs: RunTransaction, keyring: Keyring, batch: readonly Request[]): Promise<void> {
  await lockDags(
    runs.tx,
    batch.map(({ run }) => run.dagId),
  );
  const firsts = new Map<string, Request>();
  const repeats: Request[] = [];
  for (const request of batch) {
    const name = `${request.run.dagId} ${request.run.runId}`;
    if (firsts.has(name)) repeats.push(request);
    else firsts.set(name, request);
  }
  const fresh = await answerRepeats(runs, keyring, [...firsts.values()]);
  const toMake = fresh.map(({ run }) => run);
  const keys = toMake.length > 0 ? await createRuns(runs, toMake) : [];
  for (const [index, request] of fresh.entries()) request.answer = keys[index];
  await answerRepeats(runs, keyring, repeats);
  // A run that came after its task's cancel would never be cancelled. This is last, since runs are locked before it.
  if (
    !(await lockIfCurrent(
      runs.tx,
      fresh.flatMap(({ holder }) => holder ?? []),
    ))
  ) {
    throw new Refusal("CONFLICT", "No run was made: this attempt has been stopped or given up.");
  }
}

/** Answers the requests whose run id has been used, and gives the rest. */
async function answerRepeats(runs: RunTransaction, keyring: Keyring, requests: readonly Request[]): Promise<Request[]> {
  if (requests.length === 0) return [];
  const found = await runs.tx.$queryRaw<EarlierRun[]>`
    SELECT position::int - 1 AS position, key, "dagId", "runId", "logicalDate", params
    FROM unnest(${requests.map(({ run }) => run.dagId)}::text[], ${requests.map(({ run }) => run.runId)}::text[])
      WITH ORDINALITY AS wanted(dag, run, position), LATERAL (
      SELECT key, "dagId", "runId", "logicalDate", params FROM "DagRun" WHERE "dagId" = wanted.dag AND "runId" = wanted.run
      UNION ALL
      SELECT key, "dagId", "runId", "logicalDate", null FROM "CleanedRun" WHERE "dagId" = wanted.dag AND "runId" = wanted.run
      ORDER BY params NULLS LAST LIMIT 1
    ) AS earlier`;
  const earlierRuns = new Map(found.map((earlier) => [earlier.position, earlier]));
  for (const [position, request] of requests.entries()) {
    const earlier = earlierRuns.get(position);
    request.answer = earlier && sameRun(keyring, earlier, request);
  }
  return requests.filter(({ answer }) => answer === undefined);
}

/** Answering a different request with the old run would drop it without a word. */
function sameRun(
  keyring: Keyring,
  { key, dagId, runId, logicalDate, params }: EarlierRun,
  { run, date }: Request,
): string | Refusal {
  if (params === null) {
    return new Refusal("CONFLICT", `"${dagId}" has already had a run "${runId}", which has since been cleaned away.`);
  }
  const sameDate = !date || date.getTime() === logicalDate.getTime();
  if (sameDate && isSameInput(keyring, params, run.params)) return key;
  const difference = sameDate ? "other params" : "another logical date";
  return new Refusal("CONFLICT", `"${dagId}" already has a run "${runId}", with ${difference}.`);
}
