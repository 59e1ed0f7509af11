import assert from "node:assert";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Cluster, START_WITHIN_MS } from "./cluster.ts";
import type { Round } from "./evidence.ts";
import type { Aim, Fault } from "./kinds/fault.ts";
import { FAULTS } from "./kinds/index.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import type { Users } from "./users.ts";

const SPREAD_MS = 1_500;
const MOST_IDLE_ROUNDS = 8;

export async function* rounds(cluster: Cluster, users: Users, options: Options): AsyncGenerator<Round> {
  const random = seeded(options.seed);
  const pick = <T>(items: T[]): T =>
    items[Math.floor(random() * items.length)] ?? assert.fail("None of the chosen faults applies.");
  const menu = FAULTS.filter(
    ({ name, isSlow, appliesTo }) => (options.only?.includes(name) ?? !isSlow) && (appliesTo?.(cluster) ?? true),
  );

  // Drawn without putting back, so that the kinds come up about equally often.
  const deck: Fault[] = [];
  function draw(count: number): Fault[] {
    const drawn: Fault[] = [];
    const isFree = ({ subject }: Fault): boolean => !subject || drawn.every((other) => other.subject !== subject);
    while (drawn.length < count && (drawn.length === 0 || menu.some(isFree))) {
      if (!deck.some(isFree)) deck.push(...menu);
      drawn.push(...deck.splice(deck.indexOf(pick(deck.filter(isFree))), 1));
    }
    return drawn;
  }

  for (let left = options.faults, idleRounds = 0; left > 0; ) {
    const drawn = draw(Math.min(options.overlap, left)).map((fault) => {
      const [server, worker] = [pick(cluster.servers), pick(cluster.workers)];
      const aim: Aim = { cluster, users, server, worker, either: pick([server, worker]) };
      return { fault, aim, afterMs: random() * SPREAD_MS };
    });

    const beganAt = Date.now();
    const results = await Promise.all(
      drawn.map(({ fault, aim, afterMs }) => sleep(afterMs).then(() => fault.inflict(aim))),
    );
    const hits = drawn.filter((_, index) => results[index] !== false);
    left -= hits.length;
    idleRounds = hits.length === 0 ? idleRounds + 1 : 0;
    assert(idleRounds < MOST_IDLE_ROUNDS, "The chosen faults find nothing to hit.");

    const patienceMs = options.withinMs * 1.5;
    let lastAwaited: string[] = [];
    const [settledMs, flowingMs] = await Promise.all([
      timeToSettle(cluster, patienceMs),
      timeToFlow(cluster, users, patienceMs, (work) => (lastAwaited = work)),
    ]);
    const recoveryMs = Math.max(settledMs, flowingMs);
    const faults = hits.map(({ fault }) => fault.name);
    const harmed = hits.filter(({ fault }) => fault.costsAttempts).map(({ aim }) => aim.worker);
    yield { faults, harmed, beganAt, settledMs, flowingMs, lastAwaited, recoveryMs };
    if (recoveryMs === Infinity) return;
  }
}

/**
 * Until whatever a dead or lapsed worker held is settled. With no server there is nobody to settle it. An attempt under a
 * limit of one is settled once it has failed, though it keeps its slot until that worker's cut-off.
 */
async function timeToSettle(cluster: Cluster, patienceMs: number): Promise<number> {
  await comesTrue(() => cluster.servers.some(({ isReady }) => isReady), START_WITHIN_MS);
  return timeUntil(patienceMs, async () => {
    const held = await cluster.read(
      `SELECT FROM "Execution" WHERE worker IS NOT NULL AND NOT (stopping AND worker IN (SELECT id FROM "Worker"))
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
async function timeToFlow(
  cluster: Cluster,
  users: Users,
  patienceMs: number,
  onBehind: (work: string[]) => void,
): Promise<number> {
  const members = [...cluster.servers, ...cluster.workers];
  if (!(await comesTrue(() => members.every(({ isReady }) => isReady), START_WITHIN_MS))) return Infinity;
  const up = new Date();
  const probes: string[] = [];
  for (const server of cluster.urls.keys()) void users.trigger("probe", server).then(({ runId }) => probes.push(runId));
  return timeUntil(patienceMs, async () => {
    if (probes.length < cluster.urls.length) return false;
    const behind = await cluster.read<{ work: string }>(
      `SELECT 'probe/' || "runId" AS work FROM "DagRun" WHERE "dagId" = 'probe' AND "runId" = ANY($1) AND state <> 'success'
       UNION ALL SELECT concat_ws(' ', call, "taskId", id) FROM "Execution"
       WHERE worker IS NULL AND "dueAt" IS NULL AND "queuedAt" < $2`,
      probes,
      up,
    );
    if (behind.length > 0) onBehind(behind.map(({ work }) => work));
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
