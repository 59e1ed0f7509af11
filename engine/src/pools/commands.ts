import { formatRate, parseRate } from "@zonda/core/admission";
import { Refusal, shortText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { Pool } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import { requireFormat } from "../upgrades/formats.ts";

export interface PoolRequest {
  name: string;
  slots: number;
  /** Such as "100/1m", or "none". By default it stays as it is. */
  rate?: string;
  description?: string;
}

/** Makes or changes a pool. With no slots it is closed: what runs in it goes on, and nothing more starts. */
export async function setPool({ prisma, bus }: Engine, request: PoolRequest): Promise<Pool> {
  const { name, slots, description } = request;
  if (!/^\w[\w.-]*$/.test(name) || name.length > LIMITS.idLength) {
    throw new Refusal(
      "INVALID",
      `A pool's name is 1 to ${LIMITS.idLength} letters, digits and any of _ . -, and does not begin with . or -`,
    );
  }
  if (!Number.isInteger(slots) || slots < 0 || slots > LIMITS.poolSlots) {
    throw new Refusal("INVALID", `A pool has a whole number of slots from 0 to ${LIMITS.poolSlots}, not ${slots}.`);
  }
  const rate =
    request.rate === undefined ? undefined : request.rate === "none" ? null : formatRate(parseRate(request.rate));
  const row = { slots, rate, description: description && shortText(description) };
  const pool = await prisma.$transaction(async (tx) => {
    if (rate) await requireFormat(tx, 2, "A pool's rate");
    if (rate === null) await tx.poolCall.deleteMany({ where: { poolName: name } });
    return tx.pool.upsert({ where: { name }, create: { name, ...row }, update: row });
  });
  bus.announce(topics.admission);
  return pool;
}

export async function deletePool({ prisma, bus }: Engine, name: string): Promise<void> {
  const pool = shortText(name);
  const [user] = await prisma.$queryRaw<{ dagId: string; runId: string }[]>`
    SELECT "dagId", "runId" FROM "DagRun" WHERE demand @> ${JSON.stringify({ lanes: [{ pool: { name: pool } }] })}::jsonb
    UNION ALL
    SELECT "dagId", "runId" FROM "Execution" JOIN "DagRun" ON key = "runKey" WHERE pool = ${pool}
    LIMIT 1`;
  if (user) {
    throw new Refusal(
      "CONFLICT",
      `The run "${user.runId}" of "${user.dagId}" is using the pool "${name}", and would fail without it.`,
    );
  }
  const { count } = await prisma.pool.deleteMany({ where: { name: pool } });
  if (count === 0) throw new Refusal("NOT_FOUND", `There is no pool "${name}".`);
  bus.announce(topics.admission);
}
