import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testDag } from "zonda/testing";
import { weather } from "./weather.ts";

async function reportPath() {
  const folder = await mkdtemp(join(tmpdir(), "weather-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return join(folder, "report.md");
}

test("reports on one year of the real data, and credits it", async () => {
  const report = await reportPath();
  const { state, tasks } = await testDag(weather, { params: { year: 2014, report } });

  expect(state).toBe("success");
  expect(tasks.rainfall.output).toEqual({ wetDays: 150, millimetres: 1233 });
  const text = await readFile(report, "utf8");
  expect(text).toContain("Coldest: -6 °C on 2014-02-06");
  expect(text).toContain("| sun | 187 |");
  expect(text).toContain("NOAA National Climatic Data Center");
});

test("tries three times to read, and then writes no report", async () => {
  const read = () => Promise.reject(new Error("The disk is away."));
  const { state, tasks } = await testDag(weather, { params: { report: await reportPath() }, stub: { read } });

  expect(state).toBe("failed");
  expect(tasks.read.attempts).toBe(3);
  expect(tasks.report.state).toBe("upstream_failed");
});
