// What a proxy does to a process's connections.
import type { Cluster } from "../cluster.ts";
import type { Member } from "../member.ts";
import type { Break, Commit } from "../proxy.ts";
import { type Fault, lasting, type Outage, pastCutOff, shortAndLong } from "./fault.ts";

const isolateWorker: Outage = {
  name: "isolate-worker",
  costsAttempts: true,
  inflict: ({ worker }, meanwhile) => isolate(worker, meanwhile),
};

const hasRedisProxy = ({ workers }: Cluster): boolean => workers.some(({ plan }) => plan.redis);

export const CONNECTIONS: Fault[] = [
  ...shortAndLong({ name: "isolate-server", inflict: ({ server }, meanwhile) => isolate(server, meanwhile) }),
  ...shortAndLong(isolateWorker),
  pastCutOff(isolateWorker),
  ...(["cut", "silence"] as const).flatMap((how): Fault[] => [
    { name: `${how}-server-postgres`, inflict: ({ server }) => server.plan.database.break(how) },
    { name: `${how}-worker-postgres`, inflict: ({ worker }) => worker.plan.database.break(how) },
    { name: `${how}-redis`, appliesTo: hasRedisProxy, inflict: ({ either }) => either.plan.redis?.break(how) },
    { name: `${how}-after-statement`, inflict: ({ cluster }) => breakAfter(cluster, "statement", how) },
    { name: `${how}-after-transaction`, inflict: ({ cluster }) => breakAfter(cluster, "transaction", how) },
  ]),
  // As the processes see one: nothing answers for a long time, and then only new connections work.
  lasting("long", {
    name: "fail-over",
    subject: "postgres",
    async inflict({ cluster: { servers, workers } }, meanwhile) {
      await Promise.all([...servers, ...workers].map(({ plan }) => plan.database.partition(meanwhile, "silence")));
    },
  }),
  lasting("long", {
    name: "lapse-locks",
    subject: "redis",
    appliesTo: hasRedisProxy,
    inflict: ({ worker }, meanwhile) => worker.plan.redis?.partition(meanwhile),
  }),
];

async function isolate({ plan: { database, redis } }: Member, meanwhile: () => Promise<unknown>): Promise<void> {
  await Promise.all([database.partition(meanwhile), redis?.partition(meanwhile)]);
}

async function breakAfter({ servers, workers, leaseMs }: Cluster, commit: Commit, how: Break): Promise<boolean> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), leaseMs);
  const traps = [...servers, ...workers].map(({ plan }) => plan.database.breakAfter(commit, how, done.signal));
  const sprung = await Promise.race(traps);
  clearTimeout(timer);
  done.abort();
  return sprung;
}
