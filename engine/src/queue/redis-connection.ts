import { isIPv4 } from "node:net";
import { Refusal } from "@zonda/core/errors";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "pino";

export interface RedisLocation {
  url: string;
  prefix: string;
}

/** Longer than the 5 s for which BullMQ blocks while it waits for a job. */
const SILENT_AFTER_MS = 8_000;

/** Sends the commands of one turn in one write. Auto-pipelining would too, but it waits for each answer and costs more. */
class CorkingRedis extends Redis {
  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (this.status === "ready" && stream.writableCorked === 0) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }
}

/** While Redis is away, a command either waits for it or fails at once. The connection comes back by itself. */
export async function connectToRedis(url: string, whenAway: "wait" | "failFast", log: Logger): Promise<Redis> {
  const redis = new CorkingRedis(url, {
    ...serverNameOf(url),
    lazyConnect: true,
    enableOfflineQueue: whenAway === "wait",
    maxRetriesPerRequest: whenAway === "wait" ? null : 0,
    socketTimeout: SILENT_AFTER_MS,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1_000),
  });
  let fault: Error | undefined;
  redis.on("ready", () => (fault = undefined));
  redis.on("error", (error: Error) => {
    if (!fault) log.warn({ err: error }, "Redis cannot be reached.");
    fault = error;
  });
  await redis.connect().catch(() => {
    redis.disconnect();
    throw new Refusal(
      "INVALID",
      `Cannot reach Redis at ${redis.options.host}:${redis.options.port}: ${fault?.message}`,
    );
  });
  return redis;
}

/** ioredis leaves the host's name out of the handshake, and a hosted Redis picks its certificate by it. */
function serverNameOf(url: string): Pick<RedisOptions, "tls"> {
  const { protocol, hostname } = new URL(url);
  const isAddress = isIPv4(hostname) || hostname.startsWith("[");
  return protocol === "rediss:" && !isAddress ? { tls: { servername: hostname } } : {};
}
