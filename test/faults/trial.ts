import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKS, misseen, needlessLosses, type Trial } from "./checks.ts";
import { type Cluster, startCluster } from "./cluster.ts";
import { gatherEvidence } from "./evidence.ts";
import { readLedger } from "./ledger.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import { type Round, rounds } from "./rounds.ts";
import { Users } from "./users.ts";

export interface Verdict {
  rounds: Round[];
  runs: number;
  starts: number;
  /** What broke each check that was broken. */
  broken: Record<string, readonly string[]>;
  /** No check, since on a busy machine a short lease can run out with no fault at all. */
  needlessLosses: string[];
}

/** The logs and the ledger are kept unless there is nothing to look into. */
export async function runTrial(options: Options): Promise<Verdict> {
  const folder = await mkdtemp(join(tmpdir(), "zonda-faults-"));
  const parts: AsyncDisposable[] = [];
  const verdict = await startCluster(options, folder, parts)
    .then((cluster) => shake(cluster, options, parts))
    .finally(async () => {
      for (const part of parts.toReversed()) await part[Symbol.asyncDispose]();
    });
  if (Object.keys(verdict.broken).length + verdict.needlessLosses.length === 0) await rm(folder, { recursive: true });
  else options.say(`The logs and the ledger are in ${folder}`);
  return verdict;
}

async function shake(cluster: Cluster, options: Options, parts: AsyncDisposable[]): Promise<Verdict> {
  const { withinMs, say } = options;
  const users = new Users(cluster);
  parts.push(users);
  await users.begin(options.everyMs);
  await comesTrue(async () => (await readLedger(cluster.ledger)).some(({ taskId }) => taskId === "part"), withinMs);

  const done: Round[] = [];
  for await (const round of rounds(cluster, users, options)) {
    done.push(round);
    const time = new Date(round.beganAt).toISOString().slice(11, 19);
    say(
      `${time} ${round.faults.join(", ")}: settled in ${inSeconds(round.settledMs)}, flowing in ${inSeconds(round.flowingMs)}`,
    );
  }

  const calmAt = Date.now();
  const patienceMs = done.at(-1)?.recoveryMs === Infinity ? 5_000 : withinMs * 4;
  const hasNone = (sql: string, ...values: unknown[]): Promise<boolean> =>
    comesTrue(async () => (await cluster.read(sql, ...values)).length === 0, patienceMs);
  await hasNone(`SELECT FROM "Dag" WHERE "nextDueAt" <= $1`, new Date(calmAt));
  await users.stop();
  await hasNone(`SELECT FROM "DagRun" WHERE state IN ('queued', 'running')`);
  await comesTrue(async () => [...misseen({ ...(await gatherEvidence(cluster)), users })].length === 0, patienceMs / 4);

  const trial: Trial = { ...(await gatherEvidence(cluster)), cluster, users, rounds: done, withinMs, calmAt };
  const results = Object.entries(CHECKS).map(([name, check]) => [name, [...check(trial)]] as const);
  return {
    rounds: done,
    runs: trial.runs.size,
    starts: trial.starts.length,
    broken: Object.fromEntries(results.filter(([, breaches]) => breaches.length > 0)),
    needlessLosses: [...needlessLosses(trial)],
  };
}

export function inSeconds(ms = Infinity): string {
  return ms === Infinity ? "(never)" : `${(ms / 1000).toFixed(1)} s`;
}
