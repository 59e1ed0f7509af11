import { afterAll, beforeAll, describe } from "vitest";
import { Stack, type StackOptions } from "../support/stack.ts";
import { deliveryCases } from "./delivery.cases.ts";
import { deployCases } from "./deploy.cases.ts";
import { runCases } from "./run.cases.ts";

/** One suite for every size. Each part shares a stack of its own, so its tests use different DAG ids. */
export function engineSuite(size: () => Promise<StackOptions>): void {
  const part = (name: string, cases: (stack: () => Stack) => void, options: StackOptions = {}): void => {
    describe(`${name}`, () => {
      let stack: Stack;
      beforeAll(async () => {
        stack = await Stack.start({ ...(await size()), ...options });
      });
      afterAll(() => stack[Symbol.asyncDispose]());
      cases(() => stack);
    });
  };
  part("a run", runCases);
  part("a deploy", deployCases);
  part("delivery", deliveryCases, { worker: false, timing: { leaseMs: 3_000, sweepMs: 200 } });
}
