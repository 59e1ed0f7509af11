import { expect, test, vi } from "vitest";
import { distProgram } from "./dist-program.ts";
import { ProcessGroups } from "./process-groups.ts";

vi.mock("./dist-program.ts", { spy: true });

test("a watchdog that can't start is reported, and so is the next one that can", async () => {
  const told = [];
  const groups = new ProcessGroups((fault) => told.push(fault));
  vi.mocked(distProgram).mockReturnValueOnce("/missing/watchdog.js");
  groups.killAllAt(performance.now() + 60_000);
  await expect.poll(() => told).toEqual([expect.stringContaining("/missing/watchdog.js exited with 1")]);
  groups.killAllAt(performance.now() + 60_000);
  await expect.poll(() => told.slice(1)).toEqual([undefined]);
  groups.close();
});
