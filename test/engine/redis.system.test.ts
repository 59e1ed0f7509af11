import { afterAll } from "vitest";
import { startPostgres, startRedis } from "../support/servers.ts";
import { engineSuite } from "./suite.ts";

const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

engineSuite(async () => ({ databaseUrl: await postgres.createDatabase(), redisUrl: redis.url }));
