import { Prisma, type Transaction } from "@zonda/prisma/database";
import type { OutputStore } from "./store.ts";

const OBJECTS_AT_ONCE = 32;

/** For a query that names a row of "OutputObject" `object`. */
export const IS_REFERRED_TO = Prisma.sql`EXISTS (
  SELECT FROM "Value" AS value
  WHERE (value."runKey", value."taskId", value."mapIndex", value.name)
    = (object."runKey", object."taskId", object."mapIndex", object.name) AND value.data = object.pointer
  OFFSET 0)`;

/**
 * Deletes the objects that nothing refers to, and pauses after each batch. Only its execution's report can store a
 * pointer, and that commit ends the execution. So an object with neither a value nor an execution is dead for good,
 * and no lock is needed.
 */
export async function* collectInBatches(prisma: Transaction, store: OutputStore): AsyncGenerator<number> {
  for (let after = ""; ; ) {
    // A write that was never confirmed may still be on its way. An export, known by its lock, reads an earlier instant.
    const rows = await prisma.$queryRaw<{ pointer: string }[]>`
      SELECT pointer FROM "OutputObject" AS object
      WHERE pointer > ${after} AND (written OR "createdAt" < now() - interval '1 hour')
        AND NOT EXISTS (SELECT FROM "Execution" WHERE id = object."executionId") AND NOT ${IS_REFERRED_TO}
        AND NOT EXISTS (
          SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
          WHERE datname = current_database() AND relation = '_zonda_migrations'::regclass AND mode = 'ShareLock')
      ORDER BY pointer LIMIT ${OBJECTS_AT_ONCE}`;
    const pointers = rows.map(({ pointer }) => pointer);
    const last = pointers.at(-1);
    if (last === undefined) return;
    await store.assertPresent();
    await Promise.all(pointers.map((pointer) => store.delete(pointer)));
    yield (await prisma.outputObject.deleteMany({ where: { pointer: { in: pointers } } })).count;
    after = last;
  }
}

/** Gives the number that it deleted. */
export async function collect(prisma: Transaction, store: OutputStore): Promise<number> {
  let total = 0;
  for await (const count of collectInBatches(prisma, store)) total += count;
  return total;
}
