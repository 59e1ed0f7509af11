// Packets that are dropped between hosts. Connections that outlive this go on, as TCP sends the packets again.
import type { Cluster } from "../cluster.ts";
import type { Member } from "../member.ts";
import { type Fault, lasting, type Outage, pastCutOff, shortAndLong } from "./fault.ts";

const INBOUND = ["INPUT", "-i", "eth0"];
const OUTBOUND = ["OUTPUT", "-o", "eth0"];

const appliesTo = ({ workers }: Cluster): boolean => workers.some(({ plan }) => plan.host);

function dropping(name: string, role: "server" | "worker", rulesOf: (member: Member) => string[][]): Outage {
  return {
    name,
    appliesTo,
    costsAttempts: role === "worker",
    inflict: (aim, meanwhile) => aim[role].plan.host?.drop(rulesOf(aim[role]), meanwhile),
  };
}

function ofPostgres({ plan }: Member): string[][] {
  return plan.database.urls.flatMap((url) => [
    [...INBOUND, "-p", "tcp", "--sport", new URL(url).port],
    [...OUTBOUND, "-p", "tcp", "--dport", new URL(url).port],
  ]);
}

export const PARTITIONS: Fault[] = [
  ...(["server", "worker"] as const).flatMap((role) => [
    ...shortAndLong(dropping(`partition-${role}`, role, () => [INBOUND, OUTBOUND])),
    lasting("long", dropping(`partition-${role}-postgres`, role, ofPostgres)),
    lasting(
      "long",
      dropping(`partition-${role}-inbound`, role, () => [INBOUND]),
    ),
  ]),
  pastCutOff(dropping("partition-worker", "worker", () => [INBOUND, OUTBOUND])),
  lasting("long", {
    name: "partition-postgres",
    subject: "postgres",
    appliesTo,
    async inflict({ cluster: { servers, workers } }, meanwhile) {
      await Promise.all([...servers, ...workers].map(async (one) => one.plan.host?.drop(ofPostgres(one), meanwhile)));
    },
  }),
];
