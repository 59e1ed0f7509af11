import { Refusal } from "@zonda/core/errors";
import { Prisma, type PrismaClient, type Transaction } from "@zonda/prisma/database";
import { underSharedLock } from "../database/lock-waits.ts";
import type { Keyring } from "./keyring.ts";
import { HAS_SECRETS } from "./tables.ts";

/** The ids of the keys that rows may be sealed under. All processes seal under the first, whichever is their own. */
const name = "secretKeys";

export interface SealingContext {
  prisma: PrismaClient;
  keyring: Keyring;
}

export interface SealingTransaction {
  tx: Transaction;
  keyIds: string[];
  seal(this: void, name: string, value: unknown): string;
}

/** The first process to open a database gives it its key, and every later one must hold that. */
export async function checkKeys({ prisma, keyring }: SealingContext): Promise<void> {
  await prisma.setting.createMany({ data: { name, value: keyring.currentId }, skipDuplicates: true });
  const { value } = await prisma.setting.findUniqueOrThrow({ where: { name } });
  if (value.split(" ").every((id) => keyring.ids.includes(id))) return;
  throw new Refusal(
    "CONFLICT",
    "ZONDA_SECRET_KEY is not the key that this database's secrets are encrypted under. While you change keys, put the other one in ZONDA_OLD_SECRET_KEY.",
  );
}

/** The one way to write what is sealed. Writers take turns, so none overwrites another or misses a change of key. */
export function withSealing<T>(
  { prisma, keyring }: SealingContext,
  write: (sealing: SealingTransaction) => Promise<T>,
): Promise<T> {
  return underSharedLock(
    prisma,
    (tx) => tx.$queryRaw<{ value: string }[]>`SELECT value FROM "Setting" WHERE name = ${name} FOR UPDATE`,
    (tx, [row]) => {
      const keyIds = row?.value.split(" ") ?? [];
      return write({ tx, keyIds, seal: (rowName, value) => keyring.seal(keyIds[0] ?? "", rowName, value) });
    },
  );
}

export async function setKeysInUse({ tx }: SealingTransaction, keyIds: readonly string[]): Promise<void> {
  await tx.setting.update({ where: { name }, data: { value: [...new Set(keyIds)].join(" ") } });
}

/** Lets the database take a new key, unless something is sealed under the old one or a worker still uses it. */
export function releaseKeys({ prisma }: Pick<SealingContext, "prisma">): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT FROM "Setting" WHERE name = ${name} FOR UPDATE`;
    const [row] = await tx.$queryRaw<{ isUsed: boolean }[]>`
      SELECT ${Prisma.raw(HAS_SECRETS)} OR EXISTS (SELECT FROM "Worker" WHERE "leaseUntil" > now()) AS "isUsed"`;
    if (row?.isUsed) return false;
    await tx.setting.deleteMany({ where: { name } });
    return true;
  });
}
