import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judge, misseen, needlessLosses } from "./checks.ts";
import { type Cluster, startCluster } from "./cluster.ts";
import { gatherEvidence, type Round, type Trial } from "./evidence.ts";
import { readLedger } from "./ledger.ts";
import { partsOf } from "./load/index.ts";
import type { Part } from "./load/part.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import { describeRound, type Verdict } from "./report.ts";
import { rounds } from "./rounds.ts";
import { Users } from "./users.ts";

/** The logs, the ledger and the evidence are kept unless there is nothing to look into. */
export async function runTrial(options: Options): Promise<Verdict> {
  const { signal = new AbortController().signal } = options;
  const folder = await mkdtemp(join(tmpdir(), "zonda-faults-"));
  const parts: AsyncDisposable[] = [];
  let isClean = false;
  try {
    // This is not interrupted, since what is half started could not be ended.
    const cluster = await startCluster(options, folder, parts);
    signal.throwIfAborted();
    const interrupted = once(signal, "abort").then(() => Promise.reject(new Error("The trial was interrupted.")));
    const verdict = await Promise.race([shake(cluster, options, parts), interrupted]);
    isClean = Object.keys(verdict.broken).length + verdict.needlessLosses.length === 0;
    return verdict;
  } finally {
    for (const part of parts.toReversed()) await part[Symbol.asyncDispose]();
    if (isClean || signal.aborted) await rm(folder, { recursive: true, maxRetries: 5 });
    else options.say(`The logs and the ledger are in ${folder}`);
  }
}

async function shake(cluster: Cluster, options: Options, parts: AsyncDisposable[]): Promise<Verdict> {
  const { withinMs, say } = options;
  const users = new Users(cluster);
  parts.push(users);
  const load = partsOf(options.load);
  await users.begin(options.everyMs, load);
  const isBusy = async (): Promise<boolean> =>
    new Set((await readLedger(cluster.ledger)).map(({ worker }) => worker)).size === cluster.workers.length;
  await comesTrue(isBusy, withinMs);

  const done: Round[] = [];
  for await (const round of rounds(cluster, users, options)) {
    done.push(round);
    say(describeRound(round));
  }

  const calmAt = Date.now();
  const patienceMs = done.at(-1)?.recoveryMs === Infinity ? 5_000 : withinMs * 4;
  await comeToRest(users, load, patienceMs);
  await comesTrue(async () => [...misseen({ ...(await gatherEvidence(cluster)), users })].length === 0, patienceMs / 4);

  const evidence = await gatherEvidence(cluster);
  const kept = { runs: [...evidence.runs], attempts: [...evidence.attempts], requests: users.requests };
  await writeFile(join(cluster.folder, "evidence.json"), JSON.stringify({ ...kept, freezes: cluster.freezes }));
  const withoutRetries = load.flatMap((part) => part.withoutRetries ?? []);
  const trial: Trial = { ...evidence, cluster, users, rounds: done, withoutRetries, withinMs, calmAt };
  const results = judge(trial, load);
  return {
    rounds: done,
    runs: trial.runs.size,
    starts: trial.starts.length,
    checks: [...results.keys()],
    broken: Object.fromEntries([...results].filter(([, breaches]) => breaches.length > 0)),
    needlessLosses: [...needlessLosses(trial)],
  };
}

async function comeToRest(users: Users, load: Part[], patienceMs: number): Promise<void> {
  const { cluster } = users;
  let hasStopped = false;
  users.stop().then(
    () => (hasStopped = true),
    (error: unknown) => users.errors.push(String(error)),
  );
  // In one statement, since one kind of work turns into another.
  const queries = [
    `SELECT FROM "DagRun" WHERE state IN ('queued', 'running')`,
    ...load.flatMap(({ owed }) => owed ?? []),
  ];
  if (
    await comesTrue(
      async () => hasStopped && (await cluster.read(queries.join(" UNION ALL "))).length === 0,
      patienceMs,
    )
  )
    return;
  if (!hasStopped) users.errors.push("The users' last actions did not end.");
  for (const query of queries)
    if ((await cluster.read(query)).length > 0) users.errors.push(`This kept its rows: ${query}`);
}
