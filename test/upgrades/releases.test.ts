import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { readMigrations, readReleases } from "@zonda/prisma/migrations";
import { BULLMQ_MAJOR_VERSION } from "bullmq";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };

const releases = await readReleases();
const minorOf = (version: string): string => version.replace(/\.\d+$/, "");

test("the list of releases ends with the package's version, and names migrations that exist", async () => {
  expect(releases.at(-1)?.version).toBe(manifest.version);
  const names = (await readMigrations()).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(releases.map(({ migration }) => migration)));
});

test("each release but a patch has a higher format than the one before", () => {
  const firsts = releases.filter(({ version }, at) => minorOf(version) !== minorOf(releases[at - 1]?.version ?? ""));
  expect(firsts.filter(({ format }, at) => format <= (firsts[at - 1]?.format ?? 0))).toEqual([]);
  expect(MANIFEST_FORMAT).toBeGreaterThanOrEqual(releases.at(-1)?.format ?? Infinity);
});

test("BullMQ keeps its major version, unless a migration since the last release needs downtime", async () => {
  const last = releases.at(-1);
  const needsDowntime = (await readMigrations()).some(({ name, needs }) => name > (last?.migration ?? "") && !needs);
  expect(needsDowntime || BULLMQ_MAJOR_VERSION === last?.bullmq).toBe(true);
});
