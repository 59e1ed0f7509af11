import { expect, test } from "vitest";
import { parseRedisUrl } from "./redis-url.ts";

test("a plain URL reaches ioredis as it is", () => {
  expect(parseRedisUrl("rediss://me:p%2F,w@[::1]/2?family=6")).toEqual({
    clientUrl: "rediss://me:p%2F,w@[::1]/2?family=6",
    usesTls: true,
    addresses: [{ host: "::1", port: 6379 }],
  });
});

test("a Sentinel URL has hosts, a group and a database", () => {
  expect(parseRedisUrl("redis+sentinel://:pw@a,b:5000/my-group/3?sentinelPassword=x")).toEqual({
    clientUrl: "redis://:pw@a/3?sentinelPassword=x",
    usesTls: false,
    addresses: [
      { host: "a", port: 26379 },
      { host: "b", port: 5000 },
    ],
    sentinelGroup: "my-group",
  });
});

test.each([
  "cache:6379",
  "redis://",
  "redis://a,",
  "redis://a:port",
  "redis://:12/34@a",
  "redis+sentinel://a,b",
  "redis+sentinel://a/group/x",
])("%s is malformed", (text) => {
  expect(parseRedisUrl(text)).toBeUndefined();
});
