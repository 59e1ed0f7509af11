import { Refusal } from "@zonda/core/errors";
import { Prisma } from "@zonda/prisma/database";
import { type SealingTransaction, withSealing, setKeysInUse, type SealingContext } from "./keys-in-use.ts";
import { rowName, SEALED_TABLES, type SealedTable } from "./tables.ts";

const ROWS_AT_ONCE = 50;

/**
 * Makes this process's own key the one that all seal under, and seals everything again with it. Gives the count of
 * rows. It works in short steps beside other writers, and can be run again if it is cut off.
 */
export async function rotateKey(context: SealingContext): Promise<number> {
  const { currentId } = context.keyring;
  await withSealing(context, async (sealing) => {
    await requireWorkersToHold(sealing, currentId);
    await setKeysInUse(sealing, [currentId, ...sealing.keyIds]);
  });
  const whileCurrent = <T>(step: (sealing: SealingTransaction) => Promise<T>): Promise<T> =>
    withSealing(context, (sealing) => {
      if (sealing.keyIds[0] !== currentId)
        throw new Refusal("CONFLICT", "A rotation to another key has begun meanwhile.");
      return step(sealing);
    });

  let count = 0;
  for (const table of SEALED_TABLES) {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const from: string = after;
      const ids: string[] = await whileCurrent((sealing) => sealAgain(context, sealing, table, from));
      count += ids.length;
      after = ids.at(-1);
    }
  }
  await whileCurrent((sealing) => setKeysInUse(sealing, [currentId]));
  return count;
}

async function requireWorkersToHold({ tx }: SealingTransaction, keyId: string): Promise<void> {
  const behind = await tx.$queryRaw<{ host: string }[]>`
    SELECT DISTINCT host FROM "Worker" WHERE "leaseUntil" > now() AND NOT ${keyId} = ANY("keyIds") LIMIT 10`;
  if (behind.length === 0) return;
  const hosts = behind.map(({ host }) => host).join(", ");
  throw new Refusal("CONFLICT", `Workers on ${hosts} do not have the new key yet. Restart them with it first.`);
}

async function sealAgain(
  { keyring }: SealingContext,
  { tx, seal }: SealingTransaction,
  table: SealedTable,
  after: string,
): Promise<string[]> {
  const from = Prisma.raw(`"${table}"`);
  const rows = await tx.$queryRaw<{ id: string; sealed: string }[]>`
    SELECT id, sealed FROM ${from} WHERE id > ${after} AND NOT starts_with(sealed, ${keyring.currentId})
    ORDER BY id LIMIT ${ROWS_AT_ONCE}::int`;
  const ids = rows.map(({ id }) => id);
  const texts = rows.map(({ id, sealed }) => seal(rowName(table, id), keyring.open(rowName(table, id), sealed)));
  await tx.$executeRaw`
    UPDATE ${from} AS old SET sealed = new.sealed FROM unnest(${ids}::text[], ${texts}::text[]) AS new (id, sealed)
    WHERE old.id = new.id`;
  return ids;
}
