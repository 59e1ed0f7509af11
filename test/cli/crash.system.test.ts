import { test } from "vitest";
import { startPostgres, startRedis } from "../support/servers.ts";
import { expectToSurviveKill } from "./crash.cases.ts";

// Each waits out the dead worker's cut-off, for which its task holds a limit of one, so they do it together.
const ZONDA_CUT_OFF = "25s";

test.concurrent("zonda dev survives kill -9 on PostgreSQL", async () => {
  await using postgres = await startPostgres();
  await expectToSurviveKill({ ZONDA_DATABASE_URL: postgres.url, ZONDA_CUT_OFF });
});

test.concurrent("zonda dev survives kill -9 on PostgreSQL with Redis", async () => {
  await using postgres = await startPostgres();
  await using redis = await startRedis();
  await expectToSurviveKill({ ZONDA_DATABASE_URL: postgres.url, ZONDA_REDIS_URL: redis.url, ZONDA_CUT_OFF });
});
