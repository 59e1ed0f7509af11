import { once } from "node:events";
import pino from "pino";
import { expect, test } from "vitest";
import { startRedis } from "../../../test/support/servers.ts";
import { connectToRedis } from "./redis-connection.ts";

test("a client that is closed for good takes its duplicates with it, and none connects again", async () => {
  await using server = await startRedis();
  const { redis } = await connectToRedis({ url: server.url, prefix: "p" }, "wait", pino({ level: "silent" }));
  const blocking = redis.duplicate();
  await blocking.connect();
  const ended = once(blocking, "end");
  redis.closeForGood();
  await ended;
  await expect(blocking.connect()).rejects.toThrow("Connection is closed.");
  expect(blocking.status).toBe("end");
});
