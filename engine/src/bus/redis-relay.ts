import { Refusal } from "@zonda/core/errors";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import type { RedisLocation } from "../queue/redis-connection.ts";
import type { Relay } from "./bus.ts";

const RESUBSCRIBE_EVERY_MS = 5_000;

export function redisRelay(location: RedisLocation, log: Logger): Relay {
  const channel = location.prefix;
  let publisher: Redis | undefined;
  let subscriber: Redis | undefined;
  let resubscribing: NodeJS.Timeout | undefined;
  return {
    async listen(onMessage, onGap) {
      const { connectToRedis } = await import("../queue/redis-connection.ts");
      publisher = (await connectToRedis(location, "failFast", log)).redis;
      const { redis } = await connectToRedis(location, "failFast", log);
      subscriber = redis.on("message", (_channel, message) => onMessage(message));
      redis.on("ready", () => void redis.subscribe(channel).then(onGap, () => {}));
      // Where a subscriber may not probe for the primary itself, it follows the publisher.
      publisher.on("ready", () => {
        if (redis.status === "ready") redis.disconnect(true);
      });
      await redis.subscribe(channel).catch((error: Error) => {
        throw new Refusal("INVALID", `Cannot subscribe to the channel ${channel} of Redis: ${error.message}`);
      });
      // It mends a subscription that was refused, and shows up a connection that has gone silent.
      resubscribing = setInterval(() => void redis.subscribe(channel).catch(() => {}), RESUBSCRIBE_EVERY_MS);
    },
    async publish(message) {
      await publisher?.publish(channel, message);
    },
    async close() {
      clearInterval(resubscribing);
      publisher?.disconnect();
      subscriber?.disconnect();
    },
  };
}
