import { expect, test } from "vitest";
import { CHECKOUT } from "../support/cli.ts";
import { runTrial } from "./trial.ts";

test("a cluster keeps its promises through a dozen faults", { timeout: 600_000 }, async () => {
  const said = [];
  const { broken, rounds, starts } = await runTrial({
    package: CHECKOUT,
    seed: 1,
    faults: 12,
    overlap: 6,
    only: [
      "kill-server",
      "kill-worker",
      "kill-runner",
      "freeze-server-long",
      "freeze-worker-long",
      "restart-postgres-short",
      "restart-redis-short",
      "silence-worker-postgres",
      "silence-redis",
      "cut-after-statement",
      "cut-after-transaction",
      "deploy",
    ],
    servers: 2,
    workers: 3,
    redis: true,
    leaseMs: 4_000,
    everyMs: 3_000,
    // This only catches a stall. How quick recovery is, `npm run faults` measures.
    withinMs: 90_000,
    say: (line) => said.push(line),
  });
  expect(broken, said.join("\n")).toEqual({});
  expect(rounds.flatMap(({ faults }) => faults)).toContain("kill-worker");
  expect(starts).toBeGreaterThan(20);
});
