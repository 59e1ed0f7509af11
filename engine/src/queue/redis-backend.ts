import { Refusal } from "@zonda/core/errors";
import { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import type { QueueBackend } from "./backend.ts";
import { connectToRedis, type RedisLocation } from "./redis-connection.ts";

export async function redisBackend(
  { url, prefix }: RedisLocation,
  log: Logger,
  onError: (error: Error) => void,
): Promise<QueueBackend> {
  const redis = await connectToRedis(url, "failFast", log);
  await refuseEvictingRedis(redis).catch((error: unknown) => {
    redis.disconnect();
    throw error;
  });
  return {
    isUnreachable: () => redis.status !== "ready",
    producer: (name, options) => new Queue(name, { ...options, connection: redis, prefix }).on("error", onError),
    async consumer(name, process, options) {
      const connection = await connectToRedis(url, "wait", log);
      const worker = new Worker(name, process, { ...options, connection, prefix }).on("error", onError);
      return {
        waitUntilReady: () => worker.waitUntilReady(),
        close() {
          // Or else ticking off a job in hand would wait for as long as Redis is away.
          connection.options.retryStrategy = null;
          return worker.close(connection.status !== "ready").finally(() => connection.disconnect());
        },
      };
    },
    close: () => redis.disconnect(),
  };
}

/** Evicting one of a queue's keys and not the others would leave jobs that block their ids and are never delivered. */
async function refuseEvictingRedis(redis: Redis): Promise<void> {
  const policy = /^maxmemory_policy:(\S+)/m.exec(await redis.info("memory"))?.[1];
  if (policy === undefined || policy === "noeviction") return;
  throw new Refusal("INVALID", `Redis has the maxmemory-policy "${policy}". Set it to "noeviction".`);
}
