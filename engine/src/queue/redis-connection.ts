import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@zonda/core/errors";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { RedisClient, redirectIn } from "./redis-client.ts";
import { parseRedisUrl } from "./redis-url.ts";

export interface RedisLocation {
  url: string;
  prefix: string;
}

export interface RedisConnection {
  redis: RedisClient;
  /** What every key must start with. */
  keyPrefix: string;
}

const PROBE_EVERY_MS = 5_000;
const TRIES_AT_START = 30;

/** While Redis is away, a command either waits for it or fails at once. The connection comes back by itself. */
export async function connectToRedis(
  { url: text, prefix }: RedisLocation,
  whenAway: "wait" | "failFast",
  log: Logger,
): Promise<RedisConnection> {
  const url = parseRedisUrl(text);
  if (!url) throw new Refusal("INVALID", "The URL of Redis is malformed.");
  const options = { enableOfflineQueue: whenAway === "wait", maxRetriesPerRequest: whenAway === "wait" ? null : 0 };
  // ioredis goes round the Sentinels itself.
  const untried = url.addresses.slice(0, url.sentinelGroup === undefined ? undefined : 1);
  let reason = "";
  for (let tries = 0; tries < TRIES_AT_START; tries++) {
    const address = untried.shift();
    if (!address) break;
    const redis = new RedisClient(url, address, options).on("error", () => {});
    try {
      await Promise.race([redis.connect(), once(redis, "error").then(([error]) => Promise.reject(error as Error))]);
      const hasSlots = await enforcesSlots(redis, prefix);
      // Earlier releases use the bare prefix, and go on sharing its queues wherever it works.
      const keyPrefix = hasSlots ? `{${prefix}}` : prefix;
      await probe(redis, keyPrefix);
      await stayOnPrimary(redis, keyPrefix, hasSlots, log);
      return { redis, keyPrefix };
    } catch (thrown) {
      redis.disconnect();
      const error = thrown as Error;
      const next = error.message.startsWith("LOADING ") ? await sleep(1_000, address) : redirectIn(error, address);
      if (next) untried.unshift(next);
      const place = url.sentinelGroup === undefined ? `at ${address.host}:${address.port}` : "through its Sentinels";
      reason = `${place}: ${error.message}`;
    }
  }
  throw new Refusal("INVALID", `Cannot reach Redis ${reason}`);
}

/**
 * True of a cluster, and of a proxy that hides one. Such a proxy may spread a plain command over its shards, but not a
 * script. Keys that differ only in their last character are never in one slot.
 */
async function enforcesSlots(redis: Redis, prefix: string): Promise<boolean> {
  try {
    await redis.eval("return 0", 2, `${prefix}:a`, `${prefix}:b`);
    return false;
  } catch (error) {
    if ((error as Error).message.includes("CROSSSLOT")) return true;
    throw error;
  }
}

/** A write that changes nothing, which only the primary accepts. ROLE and INFO may be denied. */
async function probe(redis: Redis, keyPrefix: string): Promise<void> {
  await redis.del(`${keyPrefix}:probe`).catch((error: Error) => {
    // The slot is being moved, and is still this node's.
    if (!error.message.startsWith("ASK ")) throw error;
  });
}

/** A replica accepts PUBLISH and SUBSCRIBE, so without a probe those connections would never leave a demoted node. */
async function stayOnPrimary(redis: RedisClient, keyPrefix: string, hasSlots: boolean, log: Logger): Promise<void> {
  let isFaulty = false;
  function report(error: Error): void {
    if (isFaulty || error.message.startsWith("MOVED ")) return;
    isFaulty = true;
    log.warn({ err: error }, "Redis cannot be reached.");
  }
  function check(): void {
    // Before Redis 6, a connection that has subscribed can send nothing else.
    if (redis.status !== "ready" || redis.mode === "subscriber") return;
    probe(redis, keyPrefix).then(() => (isFaulty = false), report);
  }
  // A proxy has no nodes to tell of.
  const learnNodes = async (): Promise<void> => (hasSlots ? redis.learnClusterNodes().catch(() => {}) : undefined);
  const probing = setInterval(check, PROBE_EVERY_MS).unref();
  redis.on("error", report).once("end", () => clearInterval(probing));
  redis.on("ready", check).on("ready", () => void learnNodes());
  await learnNodes();
}
