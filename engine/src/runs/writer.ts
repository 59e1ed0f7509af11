import type { RunEvent } from "@zonda/core/planner/events";
import type { RunSnapshot } from "@zonda/core/planner/snapshot";
import type { PrismaClient } from "@zonda/prisma/database";
import pLimit from "p-limit";
import { Batcher } from "../batcher.ts";
import type { Bus } from "../bus/bus.ts";
import type { ExecutionQueue } from "../queue.ts";
import type { Versions } from "../versions.ts";
import { SnapshotCache } from "./snapshot-cache.ts";
import { RunTransaction } from "./transaction.ts";

interface Parts {
  prisma: PrismaClient;
  bus: Bus;
  queue: ExecutionQueue;
  versions: Versions;
  now(this: void): Date;
}

interface Submission {
  runKey: string;
  event: RunEvent;
  after?: RunSnapshot;
}

/** The one way in which a run changes: lock, plan, write, commit, and only then enqueue and announce. */
export class RunWriter {
  readonly #parts: Parts;
  readonly #snapshots: SnapshotCache;
  // Snapshots run ahead of the commit that they are for, so no second transaction may see them meanwhile.
  readonly #oneAtATime = pLimit(1);
  readonly #submissions = new Batcher<Submission>((batch) => this.#commit(batch));

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#snapshots = new SnapshotCache(parts.versions);
  }

  /** Commits the event with whatever others are waiting. Gives the run as it then stands, if it exists. */
  async submit(runKey: string, event: RunEvent): Promise<RunSnapshot | undefined> {
    const submission: Submission = { runKey, event };
    await this.#submissions.add(submission);
    return submission.after;
  }

  /** For a command that must read or lock something else in the same transaction as it changes runs. */
  transact<T>(work: (runs: RunTransaction) => Promise<T>): Promise<T> {
    const { prisma, bus, queue, now } = this.#parts;
    return this.#oneAtATime(async () => {
      const runs = await prisma
        .$transaction(async (tx) => {
          const transaction = new RunTransaction(tx, this.#snapshots, now);
          return { transaction, result: await work(transaction) };
        })
        .catch((error: unknown) => {
          this.#snapshots.rollBack();
          throw error;
        });
      this.#snapshots.commit();
      void queue.send(runs.transaction.toSend);
      bus.announce(...runs.transaction.toAnnounce);
      return runs.result;
    });
  }

  async idle(): Promise<void> {
    await this.#submissions.idle();
    await this.#oneAtATime(() => {});
  }

  async #commit(batch: Submission[]): Promise<void> {
    const events = new Map<string, RunEvent[]>();
    for (const { runKey, event } of batch) {
      const ofRun = events.get(runKey) ?? [];
      ofRun.push(event);
      events.set(runKey, ofRun);
    }
    await this.transact(async (runs) => {
      await runs.advance(events);
      for (const submission of batch) submission.after = runs.snapshot(submission.runKey);
    });
  }
}
