import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { connectToRedis, type RedisLocation } from "../redis.ts";
import type { Relay } from "./bus.ts";

export function redisRelay({ url, prefix: channel }: RedisLocation, log: Logger): Relay {
  let publisher: Redis | undefined;
  let subscriber: Redis | undefined;
  return {
    async listen(onMessage, onGap) {
      publisher = await connectToRedis(url, "failFast", log);
      subscriber = await connectToRedis(url, "wait", log);
      subscriber.on("message", (_channel, message) => onMessage(message)).on("ready", onGap);
      await subscriber.subscribe(channel);
    },
    async publish(message) {
      await publisher?.publish(channel, message);
    },
    async close() {
      publisher?.disconnect();
      subscriber?.disconnect();
    },
  };
}
