import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { listFromPs, listProcesses } from "./process-table.ts";

test.each([listProcesses, listFromPs])("%o finds a process by its group", async (list) => {
  const child = spawn("sleep", ["90"], { detached: true });
  onTestFinished(() => void child.kill());
  await once(child, "spawn");
  const { pid } = child;
  expect(list().filter(({ group }) => group === pid)).toEqual([
    { pid, parent: process.pid, group: pid, command: expect.stringMatching(/sleep$/) },
  ]);
});
