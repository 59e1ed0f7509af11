import { type Changes, plan, type Run, type RunEvent, type RunSnapshot } from "@zonda/core/planner";
import type { Transaction } from "@zonda/prisma/database";
import { Effects } from "./effects.ts";
import type { SnapshotCache } from "./snapshot-cache.ts";
import { writeChanges } from "./write-changes.ts";

/** A transaction that changes runs. It locks them last, after anything in locks.ts. */
export class RunTransaction {
  readonly tx: Transaction;
  readonly effects = new Effects();
  readonly #cache: SnapshotCache;
  readonly #now: () => Date;
  readonly #locked = new Map<string, RunSnapshot>();

  constructor(tx: Transaction, cache: SnapshotCache, now: () => Date) {
    this.tx = tx;
    this.#cache = cache;
    this.#now = now;
  }

  /** NO KEY leaves the row open to the foreign keys of logs, which must never wait for a run. */
  async lock(keys: Iterable<string>): Promise<void> {
    const wanted = [...keys].filter((key) => !this.#locked.has(key));
    if (wanted.length === 0) return;
    const revisions = await this.tx.$queryRaw<{ key: string; revision: number }[]>`
      SELECT key, revision FROM "DagRun" WHERE key = ANY(${wanted}::uuid[]) ORDER BY key FOR NO KEY UPDATE`;
    for (const snapshot of await this.#cache.current(this.tx, revisions)) this.#locked.set(snapshot.run.key, snapshot);
  }

  /** For a run that this transaction has just inserted, which no other can see and which has nothing to read yet. */
  async holdNew(run: Run): Promise<void> {
    this.#locked.set(run.key, await this.#cache.begin(this.tx, run));
  }

  /** Of a run that this transaction has locked. */
  snapshot(key: string): RunSnapshot | undefined {
    return this.#locked.get(key);
  }

  /** Plans each run's events and writes what comes of them. Events for a run that no longer exists are dropped. */
  async advance(events: ReadonlyMap<string, readonly RunEvent[]>): Promise<void> {
    await this.lock(events.keys());
    const planned: Changes[] = [];
    for (const [key, ofRun] of events) {
      const snapshot = await this.#underAdoptedVersion(key, ofRun);
      if (!snapshot) continue;
      const changes = plan(snapshot, ofRun, this.#now());
      if (changes.run === snapshot.run) continue;
      this.effects.note(snapshot, changes);
      snapshot.apply(changes);
      planned.push(changes);
    }
    if (planned.length > 0) await writeChanges(this.tx, planned);
  }

  async #underAdoptedVersion(key: string, events: readonly RunEvent[]): Promise<RunSnapshot | undefined> {
    const [snapshot, first] = [this.#locked.get(key), events[0]];
    if (!snapshot || first?.type !== "adopt" || first.versionId === snapshot.run.versionId) return snapshot;
    const moved = await this.#cache.move(this.tx, snapshot, first.versionId);
    this.#locked.set(key, moved);
    return moved;
  }
}
