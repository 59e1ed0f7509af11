import { afterAll, beforeAll, describe } from "vitest";
import { startPostgres, startRedis } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";
import { heldLockCases } from "./held-locks.cases.ts";

const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

describe.each([
  ["PostgreSQL", undefined],
  ["Redis", redis.url],
])("with the queue in %s", (_, redisUrl) => {
  let stack: Stack;
  beforeAll(async () => {
    stack = await Stack.start({ databaseUrl: await postgres.createDatabase(), redisUrl, timing: { sweepMs: 600_000 } });
  });
  afterAll(() => stack[Symbol.asyncDispose]());
  heldLockCases(() => stack);
});
