import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@zonda/core/limits";
import type { Execution } from "@zonda/core/planner/rows";
import { createPostgresBackend, type Job, type PgPool, Queue, runMigrations, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type pg from "pg";
import type { Logger } from "pino";
import { checksGivingWay } from "./check-pacing.ts";
import { preparingPool } from "./prepared-pool.ts";
import { connectToRedis, type RedisLocation, refuseEvictingRedis } from "./redis.ts";

export interface Delivery {
  executionId: string;
  runKey: string;
}

export interface Consumer {
  /** Takes no more jobs, and waits for those in hand. */
  close(): Promise<void>;
}

export type Sendable = Pick<Execution, "id" | "queue" | "priority"> & { runKey: string; call: string };
/** A job that is declined goes back to its line, for any worker to take. */
type Handler = (delivery: Delivery) => Promise<"declined" | void>;
type Backend = { pool: pg.Pool; connection: PgPool } | { redis: Redis; location: RedisLocation };
type Producer = Pick<
  Queue<string, void, string>,
  "add" | "addBulk" | "getJob" | "obliterate" | "close" | "waitUntilReady"
>;

interface Startable {
  on(event: "error", listener: (error: Error) => void): unknown;
  waitUntilReady(): Promise<unknown>;
}

const JOBS_PER_SEND = 1_000;
/** On PostgreSQL a bulk add makes two temporary tables, which costs about as much as this many single ones. */
const FEW_JOBS = 12;
/** Or else a consumer would at once take again what it has just declined. */
const OTHERS_FIRST_MS = 100;
const CONSUMER_OPTIONS = { maxStalledCount: 1_000_000, runRetryDelay: 1_000 };

/** Checks stand in a line of their own, so that a round of thousands holds up no body, and no run holds up them. */
function lineOfChecks(queue: string): string {
  return `${queue}/checks`;
}

function lineOf({ queue, call }: Sendable): string {
  return call === "check" ? lineOfChecks(queue) : queue;
}

/** BullMQ only delivers. A job is an execution's id, and one that is lost or doubled does no harm. */
export class ExecutionQueue {
  readonly #backend: Backend;
  readonly #leaseMs: number;
  readonly #log: Logger;
  readonly #producers = new Map<string, Producer>();
  readonly #sending = new Set<Promise<unknown>>();

  private constructor(backend: Backend, leaseMs: number, log: Logger) {
    this.#leaseMs = leaseMs;
    this.#backend = backend;
    this.#log = log;
  }

  static async open(where: { pool: pg.Pool } | RedisLocation, leaseMs: number, log: Logger): Promise<ExecutionQueue> {
    if ("pool" in where) {
      const client = await where.pool.connect();
      await runMigrations(client).finally(() => client.release());
      return new ExecutionQueue({ pool: where.pool, connection: preparingPool(where.pool) }, leaseMs, log);
    }
    const redis = await connectToRedis(where.url, "failFast", log);
    await refuseEvictingRedis(redis).catch((error: unknown) => {
      redis.disconnect();
      throw error;
    });
    return new ExecutionQueue({ redis, location: where }, leaseMs, log);
  }

  /** Never rejects: what could not be sent is still in the database, and the sweep sends it again. */
  async send(executions: readonly Sendable[]): Promise<void> {
    const sending = this.#send(executions).catch((error: unknown) => this.#warn(error));
    this.#sending.add(sending);
    await sending;
    this.#sending.delete(sending);
  }

  /** False, too, if that cannot be told just now. */
  async has(execution: Sendable): Promise<boolean> {
    if (this.#isAway) return false;
    const job = this.#producer(lineOf(execution)).getJob(execution.id);
    return job.then(Boolean, () => false);
  }

  /** A producer that was made now would wait for Redis to come back, and so would its caller. */
  get #isAway(): boolean {
    return "redis" in this.#backend && this.#backend.redis.status !== "ready";
  }

  async #send(executions: readonly Sendable[]): Promise<void> {
    if (this.#isAway) return;
    for (const name of new Set(executions.map(lineOf))) {
      const jobs = executions
        .filter((execution) => lineOf(execution) === name)
        .map(({ id, runKey, priority }) => ({
          name: "execution",
          data: runKey,
          // In BullMQ the lowest number goes first, from 1.
          opts: { jobId: id, priority: LIMITS.priority + 1 - priority, removeOnComplete: true, removeOnFail: true },
        }));
      const producer = this.#producer(name);
      for (let start = 0; start < jobs.length; start += JOBS_PER_SEND) {
        const some = jobs.slice(start, start + JOBS_PER_SEND);
        if (some.length > FEW_JOBS) await producer.addBulk(some);
        else await Promise.all(some.map((job) => producer.add(job.name, job.data, job.opts)));
      }
    }
  }

  /** `handle` may be given `concurrency` checks at once, and as many other executions. */
  async consume(name: string, concurrency: number, handle: Handler): Promise<Consumer> {
    const { forChecks, forOthers } = checksGivingWay(handle);
    const others = await this.#consume(name, concurrency, forOthers);
    const checks = await this.#consume(lineOfChecks(name), concurrency, forChecks).catch(async (error: unknown) => {
      await others.close();
      throw error;
    });
    return { close: () => Promise.all([others.close(), checks.close()]).then(() => {}) };
  }

  async #consume(name: string, concurrency: number, handle: Handler): Promise<Consumer> {
    const backend = this.#backend;
    const process = async (job: Pick<Job<string>, "id" | "data" | "moveToWait">, token?: string): Promise<void> => {
      if ((await handle({ executionId: job.id ?? "", runKey: job.data })) !== "declined") return;
      await job.moveToWait(token);
      await sleep(OTHERS_FIRST_MS);
      throw new WaitingError();
    };
    // A job that a dead worker held goes round again within a lease. The claim decides whether it is still wanted.
    const locks = { lockDuration: Math.ceil(this.#leaseMs / 2), stalledInterval: Math.ceil(this.#leaseMs / 4) };
    // In seconds. An idle consumer is woken by a job, and looks by itself no more often than the loops do.
    const drainDelay = Math.max(5, this.#leaseMs / 4_000);
    const options = { ...CONSUMER_OPTIONS, ...locks, drainDelay, concurrency };
    if ("pool" in backend) {
      // It holds a client to listen with, for as long as it runs.
      backend.pool.options.max++;
      const worker = new Worker(name, process, { ...options, connection: backend.connection }, createPostgresBackend);
      return this.#whenReady(worker, worker);
    }
    const connection = await connectToRedis(backend.location.url, "wait", this.#log);
    const worker = new Worker(name, process, { ...options, connection, prefix: backend.location.prefix });
    const close = (): Promise<void> => {
      // Or else ticking off a job in hand would wait for as long as Redis is away.
      connection.options.retryStrategy = null;
      return worker.close(connection.status !== "ready").finally(() => connection.disconnect());
    };
    return this.#whenReady(worker, { close });
  }

  async empty(name: string): Promise<void> {
    for (const line of [name, lineOfChecks(name)]) await this.#producer(line).obliterate({ force: true });
  }

  async close(): Promise<void> {
    await Promise.all(this.#sending);
    await Promise.all([...this.#producers.values()].map((producer) => producer.close()));
    if ("redis" in this.#backend) this.#backend.redis.disconnect();
  }

  async #whenReady(worker: Startable, consumer: Consumer): Promise<Consumer> {
    worker.on("error", (error) => this.#warn(error));
    try {
      await worker.waitUntilReady();
      return consumer;
    } catch (error) {
      await consumer.close();
      throw error;
    }
  }

  #producer(name: string): Producer {
    const known = this.#producers.get(name);
    if (known) return known;
    const backend = this.#backend;
    const options = { streams: { events: { maxLen: 100 } } };
    const warn = (error: Error): void => this.#warn(error);
    const producer: Producer =
      "pool" in backend
        ? new Queue(name, { ...options, connection: backend.connection }, createPostgresBackend).on("error", warn)
        : new Queue(name, { ...options, connection: backend.redis, prefix: backend.location.prefix }).on("error", warn);
    this.#producers.set(name, producer);
    // One whose first contact failed would fail for ever.
    producer.waitUntilReady().catch(() => {
      this.#producers.delete(name);
      return producer.close().catch(warn);
    });
    return producer;
  }

  #warn(error: unknown): void {
    this.#log.warn({ err: error }, "The queue had a fault. Nothing is lost: what it drops is sent again.");
  }
}
