import { type Changes, plan, type RunEvent, type RunSnapshot } from "@zonda/core/planner";
import type { PrismaClient } from "@zonda/prisma/database";
import pLimit from "p-limit";
import type pg from "pg";
import type { Bus } from "../../bus/bus.ts";
import type { Versions } from "../../dags/versions.ts";
import { Batcher } from "../../database/batcher.ts";
import type { ExecutionQueue } from "../../queue/queue.ts";
import type { Observer } from "../../telemetry/milestones.ts";
import { Effects } from "./effects.ts";
import { SnapshotCache } from "./snapshot-cache.ts";
import { RunTransaction } from "./transaction.ts";
import { fitsOneStatement, writeIfCurrent } from "./write-changes.ts";

interface Parts {
  prisma: PrismaClient;
  pool: pg.Pool;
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

/** So that a busy process commits less often. */
const GATHER_MS = 3;

/** The one way in which a run changes: lock, plan, write, commit, and only then enqueue and announce. */
export class RunWriter {
  /** They hear of what this process commits, once it has, and must not throw. */
  readonly observers = new Set<Observer>();
  readonly #parts: Parts;
  readonly #snapshots: SnapshotCache;
  // Snapshots run ahead of the commit that they are for, so no second transaction may see them meanwhile.
  readonly #oneAtATime = pLimit(1);
  readonly #submissions: Batcher<Submission>;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#submissions = new Batcher((batch) => this.#commit(batch), { database: parts.prisma, gatherMs: GATHER_MS });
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
    const { prisma, now } = this.#parts;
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
      this.#carryOut(runs.transaction.effects);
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
    const after =
      (await this.#oneAtATime(() => this.#commitInOneStatement(events))) ??
      (await this.transact(async (runs) => {
        await runs.advance(events);
        return new Map([...events.keys()].map((key) => [key, runs.snapshot(key)]));
      }));
    for (const submission of batch) submission.after = after.get(submission.runKey);
  }

  /**
   * Plans before it locks, on the guess that no other process has changed these runs. That takes one round trip and
   * not four. If the guess is wrong, nothing is written.
   */
  async #commitInOneStatement(events: Map<string, RunEvent[]>): Promise<Map<string, RunSnapshot> | undefined> {
    const planned: { snapshot: RunSnapshot; changes: Changes }[] = [];
    for (const [key, ofRun] of events) {
      const snapshot = this.#snapshots.guess(key);
      if (!snapshot) return undefined;
      const changes = plan(snapshot, ofRun, this.#parts.now());
      // Only a write would show that the snapshot was current.
      if (changes.run === snapshot.run) return undefined;
      planned.push({ snapshot, changes });
    }
    const all = planned.map(({ changes }) => changes);
    if (!fitsOneStatement(all) || !(await writeIfCurrent(this.#parts.pool, all))) return undefined;

    const effects = new Effects();
    for (const { snapshot, changes } of planned) {
      effects.note(snapshot, changes);
      snapshot.apply(changes);
      this.#snapshots.keep(snapshot);
    }
    this.#carryOut(effects);
    return new Map(planned.map(({ snapshot }) => [snapshot.run.key, snapshot]));
  }

  #carryOut({ toSend, toAnnounce, toObserve }: Effects): void {
    if (toSend.length > 0) void this.#parts.queue.send(toSend);
    this.#parts.bus.announce(...toAnnounce);
    for (const observe of this.observers) for (const milestone of toObserve) observe(milestone);
  }
}
