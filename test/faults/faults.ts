import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import type { Cluster } from "./cluster.ts";
import { readLedger } from "./ledger.ts";
import type { Member } from "./member.ts";
import { comesTrue } from "./patience.ts";
import type { Break, Commit } from "./proxy.ts";

/** What the seed chose for one fault. */
export interface Aim {
  cluster: Cluster;
  server: Member;
  worker: Member;
  /** One of the two. */
  either: Member;
}

export interface Fault {
  name: string;
  /** Two faults of one subject are not begun together. */
  subject?: "postgres" | "redis" | "code";
  /** Whether it may cost the aimed worker's attempts. No other fault may cost any. */
  costsAttempts?: boolean;
  /** Resolves when the fault is over, and recovery is up to Zonda. False if it found nothing to hit. */
  inflict(aim: Aim): Promise<boolean | void> | void;
}

/** In leases. */
const SPANS = { short: 0.4, long: 1.5 };
const FIND_WITHIN_MS = 8_000;

const lasting = Object.entries(SPANS).flatMap(([span, leases]): Fault[] => {
  const ms = ({ cluster }: Aim): number => cluster.leaseMs * leases;
  const costsAttempts = leases > 1;
  return [
    { name: `freeze-server-${span}`, inflict: (aim) => aim.server.freeze(ms(aim)) },
    { name: `freeze-worker-${span}`, costsAttempts, inflict: (aim) => aim.worker.freeze(ms(aim)) },
    { name: `freeze-runner-${span}`, inflict: (aim) => signalRunner(aim, ms(aim)) },
    { name: `isolate-server-${span}`, inflict: (aim) => isolate(aim.server, ms(aim)) },
    { name: `isolate-worker-${span}`, costsAttempts, inflict: (aim) => isolate(aim.worker, ms(aim)) },
    {
      name: `restart-postgres-${span}`,
      subject: "postgres",
      inflict: (aim) => aim.cluster.postgres.restart(() => sleep(ms(aim))),
    },
    {
      name: `restart-redis-${span}`,
      subject: "redis",
      inflict: async (aim) => aim.cluster.redis?.restart(() => sleep(ms(aim))),
    },
  ];
});

const broken = (["cut", "silence"] as const).flatMap((how): Fault[] => [
  { name: `${how}-server-postgres`, inflict: ({ server }) => server.plan.database.break(how) },
  { name: `${how}-worker-postgres`, inflict: ({ worker }) => worker.plan.database.break(how) },
  { name: `${how}-redis`, subject: "redis", inflict: ({ either }) => either.plan.redis?.break(how) },
  { name: `${how}-after-statement`, inflict: ({ cluster }) => breakAfter(cluster, "statement", how) },
  { name: `${how}-after-transaction`, inflict: ({ cluster }) => breakAfter(cluster, "transaction", how) },
]);

export const FAULTS: Fault[] = [
  ...lasting,
  ...broken,
  { name: "kill-server", inflict: ({ server }) => server.end("SIGKILL") },
  { name: "kill-worker", costsAttempts: true, inflict: ({ worker }) => worker.end("SIGKILL") },
  { name: "drain-server", inflict: ({ server }) => server.end("SIGTERM") },
  { name: "drain-worker", inflict: ({ worker }) => worker.end("SIGTERM") },
  { name: "kill-runner", costsAttempts: true, inflict: (aim) => signalRunner(aim) },
  { name: "fail-over", subject: "postgres", inflict: ({ cluster }) => failOver(cluster) },
  {
    name: "lapse-locks",
    subject: "redis",
    inflict: (aim) => aim.worker.plan.redis?.partition(() => sleep(aim.cluster.leaseMs * SPANS.long)),
  },
  { name: "empty-redis", subject: "redis", inflict: ({ cluster }) => emptyRedis(cluster) },
  { name: "deploy", subject: "code", inflict: ({ cluster }) => cluster.deploy() },
];

async function isolate({ plan: { database, redis } }: Member, ms: number): Promise<void> {
  await Promise.all([database.partition(() => sleep(ms)), redis?.partition(() => sleep(ms))]);
}

/** As the processes see one: nothing answers for a long time, and then only new connections work. */
async function failOver({ servers, workers, leaseMs }: Cluster): Promise<void> {
  const over = sleep(leaseMs * SPANS.long);
  await Promise.all([...servers, ...workers].map(({ plan }) => plan.database.partition(() => over, "silence")));
}

async function breakAfter({ servers, workers }: Cluster, commit: Commit, how: Break): Promise<boolean> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), FIND_WITHIN_MS);
  const traps = [...servers, ...workers].map(({ plan }) => plan.database.breakAfter(commit, how, done.signal));
  const sprung = await Promise.race(traps);
  clearTimeout(timer);
  done.abort();
  return sprung;
}

async function emptyRedis({ redis }: Cluster): Promise<void> {
  if (!redis) return;
  const client = new Redis(redis.url);
  await client.flushall().finally(() => client.disconnect());
}

/** Kills or freezes a runner whose task has said that it is under way, and will be for a while. */
async function signalRunner({ cluster, worker }: Aim, freezeMs?: number): Promise<boolean> {
  let pid: number | undefined;
  const signal = async (): Promise<boolean> => {
    pid = (await readLedger(cluster.ledger)).findLast(
      (start) => start.worker === worker.pid && !start.endedAt && start.at + start.ms > Date.now() + 100,
    )?.pid;
    return pid !== undefined && process.kill(pid, freezeMs === undefined ? "SIGKILL" : "SIGSTOP");
  };
  if (!(await comesTrue(signal, FIND_WITHIN_MS))) return false;
  if (freezeMs === undefined) return true;
  const thaw = (): void => {
    try {
      if (pid) process.kill(pid, "SIGCONT");
    } catch {
      // Its worker has killed it meanwhile.
    }
  };
  process.once("exit", thaw);
  await sleep(freezeMs);
  process.off("exit", thaw);
  thaw();
  return true;
}
