// Whatever an older process would misread is stored only once there is none, and none may start after that.
import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import type { Transaction } from "@zonda/prisma/database";

/** The highest format of anything that the database has held. */
const FORMAT_SETTING = "format";

export class OlderProcessesRefusal extends Refusal {}

/**
 * Call it in the transaction that stores something which only builds of `format` or later obey, before any write.
 * `what` begins the refusal, as in "A pool's rate".
 */
export async function requireFormat(tx: Transaction, format: number, what: string): Promise<void> {
  if (format <= (await formatInUse(tx))) return;
  // A process that registers from now on waits for the commit, and then reads the new format.
  await tx.$executeRaw`LOCK "Process" IN SHARE MODE`;
  const older = await tx.$queryRaw<{ name: string }[]>`
    SELECT name FROM "Process" WHERE "heldUntil" > now() AND format < ${format} ORDER BY name`;
  if (older.length > 0) {
    const names = older.map(({ name }) => name).join(", ");
    const message = `${what} must wait until these processes of an older Zonda have ended, since they would not understand it: ${names}.`;
    throw new OlderProcessesRefusal("CONFLICT", message);
  }
  await tx.$executeRaw`
    INSERT INTO "Setting" (name, value) VALUES (${FORMAT_SETTING}, ${String(format)})
    ON CONFLICT (name) DO UPDATE SET value = greatest("Setting".value::int, excluded.value::int)::text`;
}

export async function refuseNewerFormat(client: Transaction): Promise<void> {
  if ((await formatInUse(client)) <= MANIFEST_FORMAT) return;
  const message =
    "A newer Zonda has stored DAGs or settings here that this one would misread. Upgrade Zonda to use this database.";
  throw new Refusal("CONFLICT", message);
}

async function formatInUse(client: Transaction): Promise<number> {
  const setting = await client.setting.findUnique({ where: { name: FORMAT_SETTING } });
  return Number(setting?.value ?? 1);
}
