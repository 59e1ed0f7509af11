import { openEngine } from "@zonda/engine";
import { startLoops } from "@zonda/engine/loops";
import { afterAll, expect, test } from "vitest";
import { startPostgres, startRedis } from "../support/servers.ts";
import { SECRET_KEYS, Stack } from "../support/stack.ts";
import { engineSuite } from "./suite.ts";

const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

engineSuite(async () => ({ databaseUrl: await postgres.createDatabase(), redisUrl: redis.url }));

test("a server without Redis says why workers with it take nothing, and one with it takes the run over", async () => {
  const timing = { sweepMs: 200 };
  await using stack = await Stack.start({ databaseUrl: await postgres.createDatabase(), worker: false, timing });
  const { database, engine } = stack;
  await using withRedis = await openEngine({
    database,
    redisUrl: redis.url,
    secretKeys: SECRET_KEYS,
    timing,
    log: engine.log,
  });
  await using _worker = await stack.addWorker({}, withRedis);
  await stack.define("apart", "{}", `d.task("a", () => {});`);
  const runKey = await stack.trigger("apart");
  await expect
    .poll(() => stack.why(runKey, "a"))
    .toEqual({ kind: "no_worker", message: expect.stringContaining("Set ZONDA_REDIS_URL in every process") });

  await using _loops = startLoops(withRedis);
  expect((await stack.finished(runKey)).state).toBe("success");
});
