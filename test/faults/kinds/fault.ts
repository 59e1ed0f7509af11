import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../cluster.ts";
import { readLedger, type Start } from "../ledger.ts";
import { OUTLASTING } from "../load/exclusive.ts";
import type { Member } from "../member.ts";
import { comesTrue } from "../patience.ts";
import type { Users } from "../users.ts";

/** What the seed chose for one fault. */
export interface Aim {
  cluster: Cluster;
  users: Users;
  server: Member;
  worker: Member;
  /** One of the two. */
  either: Member;
}

export interface Fault {
  name: string;
  /** Two faults of one subject are not begun together. */
  subject?: string;
  /** Whether it may cost the aimed worker's attempts. No other fault may cost any. */
  costsAttempts?: boolean;
  /** It is drawn only if it is asked for by name. */
  isSlow?: boolean;
  /** Whether the cluster has what it needs. */
  appliesTo?(this: void, cluster: Cluster): boolean;
  /** Resolves when the fault is over, and recovery is up to Zonda. False if it found nothing to hit. */
  inflict(aim: Aim): Promise<boolean | void> | boolean | void;
}

/** A fault that goes on until `meanwhile` is done. */
export interface Outage extends Omit<Fault, "inflict"> {
  inflict(aim: Aim, meanwhile: () => Promise<unknown>): Promise<boolean | void> | undefined;
}

/** In leases. */
const SPANS = { short: 0.4, long: 1.5 };

export function lasting(span: keyof typeof SPANS, outage: Outage): Fault {
  return { ...outage, inflict: (aim) => outage.inflict(aim, () => sleep(aim.cluster.leaseMs * SPANS[span])) };
}

/** Only the long one may cost attempts. */
export function shortAndLong(outage: Outage): Fault[] {
  return [
    lasting("short", { ...outage, name: `${outage.name}-short`, costsAttempts: false }),
    lasting("long", { ...outage, name: `${outage.name}-long` }),
  ];
}

/** Starts a task under a limit of one, and harms its worker until that task's retry has had time to start. */
export function pastCutOff(outage: Outage): Fault {
  return {
    name: `${outage.name}-past-cut-off`,
    subject: OUTLASTING,
    costsAttempts: true,
    isSlow: true,
    appliesTo: (cluster) => (cluster.load?.includes("exclusive") ?? true) && (outage.appliesTo?.(cluster) ?? true),
    async inflict(aim) {
      const { cluster, users } = aim;
      const { runId } = await users.trigger(OUTLASTING);
      const start = await findBody(cluster, (body) => body.runId === runId, cluster.pastCutOffMs);
      const worker = start && cluster.workers.find(({ pid }) => pid === start.worker);
      if (!worker) return false;
      aim.worker = worker;
      return outage.inflict(aim, () => sleep(cluster.pastCutOffMs));
    },
  };
}

/** A body that has said that it is under way, and will be for a while. */
export async function findBody(
  { ledger }: Cluster,
  matches: (start: Start) => boolean,
  withinMs: number,
): Promise<Start | undefined> {
  let found: Start | undefined;
  await comesTrue(async () => {
    const starts = await readLedger(ledger);
    found = starts.findLast((start) => matches(start) && !start.endedAt && start.at + start.ms > Date.now() + 300);
    return found !== undefined;
  }, withinMs);
  return found;
}
