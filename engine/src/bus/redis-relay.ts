import type { Redis } from "ioredis";
import type { Logger } from "pino";
import type { RedisLocation } from "../queue/redis-connection.ts";
import type { Relay } from "./bus.ts";

const PING_EVERY_MS = 5_000;

export function redisRelay({ url, prefix: channel }: RedisLocation, log: Logger): Relay {
  let publisher: Redis | undefined;
  let subscriber: Redis | undefined;
  let pinging: NodeJS.Timeout | undefined;
  return {
    async listen(onMessage, onGap) {
      const { connectToRedis } = await import("../queue/redis-connection.ts");
      publisher = await connectToRedis(url, "failFast", log);
      subscriber = await connectToRedis(url, "wait", log);
      subscriber.on("message", (_channel, message) => onMessage(message)).on("ready", onGap);
      await subscriber.subscribe(channel);
      // A connection that only listens would never learn that it had gone silent.
      pinging = setInterval(() => {
        if (subscriber?.status === "ready") subscriber.ping().catch(() => {});
      }, PING_EVERY_MS);
    },
    async publish(message) {
      await publisher?.publish(channel, message);
    },
    async close() {
      clearInterval(pinging);
      publisher?.disconnect();
      subscriber?.disconnect();
    },
  };
}
