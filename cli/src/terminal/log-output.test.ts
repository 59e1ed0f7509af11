import { writeSync } from "node:fs";
import { pino } from "pino";
import { expect, test, vi } from "vitest";
import { Problems } from "../../../engine/src/telemetry/problems.ts";
import { LogOutput } from "./log-output.ts";

vi.mock("node:fs", async (original) => ({ ...(await original()), writeSync: vi.fn() }));

test("it holds 1 MiB, counts the lines past that, and finishes a line that was cut short", async () => {
  let written = "";
  let room = 100;
  vi.mocked(writeSync).mockImplementation((file, bytes) => {
    if (file !== process.stdout.fd) return 0;
    if (room === 0) throw Object.assign(new Error("full"), { code: "ENOSPC" });
    const taken = bytes.subarray(0, room);
    room -= taken.length;
    written += taken;
    return taken.length;
  });
  const told: string[] = [];
  const problems = new Problems(pino({}, { write: (line) => told.push(JSON.parse(line).msg) }));
  await using output = new LogOutput();
  output.reportTo(problems);

  const line = `${"x".repeat(1_023)}\n`;
  for (let count = 0; count < 2_025; count++) output.write(line);
  expect(problems.droppedLogLines).toBe(1_000);
  room = Infinity;
  await expect
    .poll(() => told)
    .toEqual([expect.stringContaining("disk is full"), expect.stringContaining("dropped: 1000.")]);
  expect(written).toBe(line.repeat(1_025));
});
