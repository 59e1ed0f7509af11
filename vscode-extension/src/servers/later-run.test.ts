import { expect, test } from "vitest";
import { laterOf } from "./later-run.ts";

test("the newest revision of the newest run stands, in whatever order it comes", () => {
  const old = { runId: "a", createdAt: "2026-03-04T00:00:00.000Z", revision: 9 };
  const started = { runId: "b", createdAt: "2026-03-05T00:00:00.000Z", revision: 1 };
  const ended = { ...started, revision: 2 };
  expect([old, started, ended].reduce(laterOf, undefined)).toBe(ended);
  expect([ended, old, started].reduce(laterOf, undefined)).toBe(ended);
});
