import { test } from "vitest";
import { expectToSurviveKill } from "./crash.cases.ts";

test("after kill -9 it finishes its runs, and starts no body more than retries + 1 times", async () => {
  await expectToSurviveKill({});
});
