import { setTimeout as sleep } from "node:timers/promises";
import { Prisma, type PrismaClient, type Transaction } from "@zonda/prisma/database";
import pLimit from "p-limit";

/** One try at work that takes locks. */
export interface Try {
  /** How long it may wait for any one lock. */
  waitMs: number;
  /** It has been set aside, and must not take the turn of other work. */
  isAside: boolean;
}

/** Longer than processes ordinarily keep each other waiting. */
export const FIRST_TRY: Try = { waitMs: 100, isAside: false };
export const SHORTEST_WAIT_MS = 5;
const LONGEST_PAUSE_MS = 500;

/** An expression that limits each later wait for a lock, to the end of the transaction. */
export function lockTimeout({ waitMs }: Try): Prisma.Sql {
  return Prisma.sql`set_config('lock_timeout', ${String(waitMs)}, true)`;
}

interface DatabaseFault {
  code?: string;
  originalCode?: string;
  message?: string;
  cause?: DatabaseFault;
  meta?: { driverAdapterError?: DatabaseFault };
}

export function isLockTimeout(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const thrown = error as DatabaseFault;
  const code = (thrown.meta?.driverAdapterError ?? thrown).cause?.originalCode ?? thrown.code;
  // PostgreSQL reports a time-out that fires between two waits as a cancel.
  return code === "55P03" || (code === "57014" && error.message.includes("user request"));
}

/**
 * Work that has met a lock which another session holds. It is tried again until it gets through, on one connection
 * however much of it there is. Between tries it holds no lock, so no other work queues up behind it.
 */
export class LockWaits {
  readonly #oneAtATime = pLimit(1);
  #isClosed = false;

  /** `attempt` must be safe to repeat. */
  async run<T>(attempt: (how: Try) => Promise<T>, onTimeout?: () => void): Promise<T> {
    try {
      return await attempt(FIRST_TRY);
    } catch (error) {
      if (!isLockTimeout(error)) throw error;
      onTimeout?.();
      return this.retry(attempt, onTimeout);
    }
  }

  /** For work whose first try has timed out. */
  async retry<T>(attempt: (how: Try) => Promise<T>, onTimeout?: () => void): Promise<T> {
    for (let pauseMs = 10; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await this.#oneAtATime(() => {
          if (this.#isClosed) throw new Error("The process was shut down while it waited for a lock in the database.");
          const share = Math.round(FIRST_TRY.waitMs / (this.#oneAtATime.pendingCount + 1));
          return attempt({ waitMs: Math.max(share, SHORTEST_WAIT_MS), isAside: true });
        });
      } catch (error) {
        if (!isLockTimeout(error)) throw error;
        onTimeout?.();
        await sleep(pauseMs);
      }
    }
  }

  /** What still waits for a lock fails. */
  async close(): Promise<void> {
    await this.#oneAtATime(() => void (this.#isClosed = true));
  }
}

/**
 * A transaction that begins with a lock which much other work needs. It does not keep that lock while it waits long for
 * another: it is rolled back, and `work` is called again.
 */
export function underSharedLock<Locked, T>(
  prisma: PrismaClient,
  lock: (tx: Transaction) => Promise<Locked>,
  work: (tx: Transaction, locked: Locked) => Promise<T>,
): Promise<T> {
  return new LockWaits().run((how) =>
    prisma.$transaction(async (tx) => {
      const locked = await lock(tx);
      await tx.$executeRaw`SELECT ${lockTimeout(how)}`;
      return work(tx, locked);
    }),
  );
}
