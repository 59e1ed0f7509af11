import assert from "node:assert";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Cluster, START_WITHIN_MS } from "./cluster.ts";
import { type Aim, FAULTS, type Fault } from "./faults.ts";
import type { Member } from "./member.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import type { Users } from "./users.ts";

/** Some faults begun together, and the recovery from them. */
export interface Round {
  /** Those that hit something. */
  faults: string[];
  /** The workers whose attempts they may have cost. */
  harmed: Member[];
  beganAt: number;
  /** These count from the end of the last fault. Each is Infinity if it was not seen. */
  settledMs: number;
  flowingMs: number;
  /** The longer of the two. */
  recoveryMs: number;
}

const SPREAD_MS = 1_500;

export async function* rounds(cluster: Cluster, users: Users, options: Options): AsyncGenerator<Round> {
  const random = seeded(options.seed);
  const pick = <T>(items: T[]): T =>
    items[Math.floor(random() * items.length)] ?? assert.fail("None of the chosen faults applies.");
  const menu = FAULTS.filter(
    ({ name, subject }) => (options.only?.includes(name) ?? true) && (cluster.redis || subject !== "redis"),
  );

  // Drawn without putting back, so that every kind comes up before any comes twice.
  let deck: Fault[] = [];
  for (let left = options.faults; left > 0; ) {
    const drawn: { fault: Fault; aim: Aim; afterMs: number }[] = [];
    while (drawn.length < Math.min(options.overlap, left)) {
      if (deck.length === 0) deck = [...menu];
      const free = deck.filter(({ subject }) => !subject || drawn.every(({ fault }) => fault.subject !== subject));
      if (free.length === 0 && drawn.length > 0) break;
      const fault = pick(free);
      deck = deck.filter((other) => other !== fault);
      const [server, worker] = [pick(cluster.servers), pick(cluster.workers)];
      drawn.push({
        fault,
        aim: { cluster, server, worker, either: pick([server, worker]) },
        afterMs: random() * SPREAD_MS,
      });
    }
    left -= drawn.length;

    const beganAt = Date.now();
    const hits = await Promise.all(
      drawn.map(({ fault, aim, afterMs }) => sleep(afterMs).then(() => fault.inflict(aim))),
    );
    const patienceMs = options.withinMs * 1.5;
    const [settledMs, flowingMs] = await Promise.all([
      timeToSettle(cluster, patienceMs),
      timeToFlow(cluster, users, patienceMs),
    ]);
    const recoveryMs = Math.max(settledMs, flowingMs);
    const faults = drawn.filter((_, index) => hits[index] !== false).map(({ fault }) => fault.name);
    const harmed = drawn.filter(({ fault }) => fault.costsAttempts).map(({ aim }) => aim.worker);
    yield { faults, harmed, beganAt, settledMs, flowingMs, recoveryMs };
    if (recoveryMs === Infinity) return;
  }
}

/** Until whatever a dead or lapsed worker held is settled. With no server there is nobody to settle it. */
async function timeToSettle(cluster: Cluster, patienceMs: number): Promise<number> {
  await comesTrue(() => cluster.servers.some(({ isReady }) => isReady), START_WITHIN_MS);
  return timeUntil(patienceMs, async () => {
    const held = await cluster.read(
      `SELECT FROM "Execution" WHERE worker IS NOT NULL
         AND worker NOT IN (SELECT id FROM "Worker" WHERE "leaseUntil" > now() AND split_part(id, '-', -2) = ANY($1))`,
      cluster.workers.map(({ pid }) => String(pid)),
    );
    return held.length === 0;
  });
}

/**
 * From when every process is up, until what was queued has been claimed, and a new run triggered through each server
 * has had a task succeed on every worker.
 */
async function timeToFlow(cluster: Cluster, users: Users, patienceMs: number): Promise<number> {
  const members = [...cluster.servers, ...cluster.workers];
  if (!(await comesTrue(() => members.every(({ isReady }) => isReady), START_WITHIN_MS))) return Infinity;
  const up = new Date();
  const probes: string[] = [];
  for (const server of cluster.urls.keys()) void users.trigger("probe", server).then((runId) => probes.push(runId));
  return timeUntil(patienceMs, async () => {
    if (probes.length < cluster.urls.length) return false;
    const behind = await cluster.read(
      `SELECT FROM "DagRun" WHERE "dagId" = 'probe' AND "runId" = ANY($1) AND state <> 'success'
       UNION ALL SELECT FROM "Execution" WHERE worker IS NULL AND "queuedAt" < $2`,
      probes,
      up,
    );
    return behind.length === 0;
  });
}

async function timeUntil(patienceMs: number, holds: () => Promise<boolean>): Promise<number> {
  const from = Date.now();
  return (await comesTrue(holds, patienceMs)) ? Date.now() - from : Infinity;
}

function seeded(seed: number): () => number {
  let draws = 0;
  return () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}
