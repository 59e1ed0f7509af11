import type { Member } from "../member.ts";
import { descendantsOf, freeze, signal } from "../processes.ts";
import { type Aim, type Fault, findBody, type Outage, pastCutOff, shortAndLong } from "./fault.ts";

const freezeWorker: Outage = {
  name: "freeze-worker",
  costsAttempts: true,
  inflict: ({ cluster, worker }, meanwhile) => freeze(cluster.freezes, pidsOf(worker), meanwhile),
};

const freezeMachine: Outage = {
  name: "freeze-machine",
  costsAttempts: true,
  async inflict({ cluster: { freezes }, worker: { pid } }, meanwhile) {
    // The worker first, so that it starts no more.
    return (
      pid !== undefined && freeze(freezes, [pid], async () => freeze(freezes, await descendantsOf(pid), meanwhile))
    );
  },
};

export const SIGNALS: Fault[] = [
  { name: "kill-server", inflict: ({ server }) => server.end("SIGKILL") },
  { name: "kill-worker", costsAttempts: true, inflict: ({ worker }) => worker.end("SIGKILL") },
  {
    name: "kill-runner",
    costsAttempts: true,
    inflict: async (aim) => (await busyRunner(aim)).some((pid) => signal(pid, "SIGKILL")),
  },
  { name: "drain-server", inflict: ({ server }) => server.end("SIGTERM") },
  { name: "drain-worker", inflict: ({ worker }) => worker.end("SIGTERM") },
  { name: "drain-worker-group", inflict: ({ worker }) => drainGroup(worker) },
  ...shortAndLong({
    name: "freeze-server",
    inflict: ({ cluster, server }, meanwhile) => freeze(cluster.freezes, pidsOf(server), meanwhile),
  }),
  ...shortAndLong({
    name: "freeze-runner",
    inflict: async (aim, meanwhile) => {
      const pids = await busyRunner(aim);
      return pids.length > 0 && freeze(aim.cluster.freezes, pids, meanwhile);
    },
  }),
  ...[freezeWorker, freezeMachine].flatMap((outage) => [...shortAndLong(outage), pastCutOff(outage)]),
];

function pidsOf({ pid }: Member): number[] {
  return pid === undefined ? [] : [pid];
}

/** One, or none. */
async function busyRunner({ cluster, worker }: Aim): Promise<number[]> {
  const start = await findBody(cluster, (body) => body.worker === worker.pid, cluster.leaseMs / 2);
  return start ? [start.pid] : [];
}

/** As systemd stops a service: SIGTERM to every one of its processes, whatever group each has put itself in. */
async function drainGroup(worker: Member): Promise<boolean> {
  const { pid } = worker;
  const others = pid === undefined ? [] : await descendantsOf(pid);
  if (!worker.isReady || worker.pid !== pid) return false;
  const ended = worker.end("SIGTERM");
  for (const other of others) signal(other, "SIGTERM");
  return ended;
}
