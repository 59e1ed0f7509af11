import { test } from "vitest";
import { startPostgres, startRedis } from "../support/servers.ts";
import { expectToSurviveKill } from "./crash.cases.ts";

// Each waits out the dead worker's lease, so they do it together.
test.concurrent("zonda dev survives kill -9 on PostgreSQL", async () => {
  await using postgres = await startPostgres();
  await expectToSurviveKill({ ZONDA_DATABASE_URL: postgres.url });
});

test.concurrent("zonda dev survives kill -9 on PostgreSQL with Redis", async () => {
  await using postgres = await startPostgres();
  await using redis = await startRedis();
  await expectToSurviveKill({ ZONDA_DATABASE_URL: postgres.url, ZONDA_REDIS_URL: redis.url });
});
