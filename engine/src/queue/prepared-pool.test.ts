import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "@zonda/prisma/database";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { ExecutionQueue } from "./queue.ts";

/** Notes the setting under which each change of a job is committed. */
const RECORD_COMMITS = `
  CREATE TABLE public.commits (change text, synchronous text);
  CREATE FUNCTION public.record_commit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO public.commits (change, synchronous) VALUES (TG_OP, current_setting('synchronous_commit'));
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER record_commit AFTER INSERT OR UPDATE OR DELETE ON bullmq.job
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.record_commit()`;

test("adding, taking and ending a job do not wait for the disk, and other commits still do", async () => {
  const folder = await mkdtemp(join(tmpdir(), "zonda-queue-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await using database = await openDatabase({ folder });
  const { pool } = database;
  const queue = await ExecutionQueue.open(database, 600_000, pino({ level: "silent" }));
  await pool.query(RECORD_COMMITS);

  const job = { queue: "default", call: "body", runKey: randomUUID() };
  await queue.send([
    { ...job, id: "first", priority: 1 },
    { ...job, id: "last", priority: 0 },
  ]);
  // BullMQ ends a job with one statement if it goes on to take the next, and with another if it is closing.
  let endLast: (() => void) | undefined;
  const consumer = await queue.consume("default", 1, async ({ executionId }) => {
    if (executionId === "last") await new Promise<void>((resolve) => (endLast = resolve));
  });
  await expect.poll(() => endLast).toBeDefined();
  const closed = consumer.close();
  endLast?.();
  await closed;
  await queue.close();

  const { rows } = await pool.query("SELECT DISTINCT change, synchronous FROM commits ORDER BY change");
  expect(rows).toEqual(["DELETE", "INSERT", "UPDATE"].map((change) => ({ change, synchronous: "off" })));
  expect((await pool.query("SHOW synchronous_commit")).rows).toEqual([{ synchronous_commit: "on" }]);
});
