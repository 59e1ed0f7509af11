import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "./database.ts";

const VALUE_BYTES = 2_000_000;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const liveBytes = () => (collectGarbage(), process.memoryUsage().heapUsed);

test("the values that were sent to the database do not stay in memory", async () => {
  const folder = await mkdtemp(join(tmpdir(), "zonda-memory-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await using database = await openDatabase({ folder });
  const { prisma } = database;
  const send = async (digit: number) => {
    const value = String(digit).repeat(VALUE_BYTES);
    await prisma.$transaction((tx) => tx.$executeRaw`SELECT length(${value}::text)`);
    await prisma.setting.upsert({ where: { name: "a" }, create: { name: "a", value }, update: { value } });
  };
  await send(0);
  const before = liveBytes();
  for (let digit = 1; digit <= 8; digit++) await send(digit);
  expect(liveBytes() - before).toBeLessThan(2 * VALUE_BYTES);
});
