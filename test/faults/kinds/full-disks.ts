import type { Cluster } from "../cluster.ts";
import { comesTrue } from "../patience.ts";
import { type Fault, lasting, shortAndLong } from "./fault.ts";

const appliesTo = ({ postgres }: Cluster): boolean => postgres.disk !== undefined;

export const FULL_DISKS: Fault[] = [
  ...shortAndLong({
    name: "fill-postgres",
    subject: "postgres",
    appliesTo,
    async inflict({ cluster: { postgres } }, meanwhile) {
      await postgres.disk?.fill(meanwhile);
      // With no room for its write-ahead log, PostgreSQL ends. Its supervisor would start it again.
      if (!(await comesTrue(() => postgres.read("SELECT").then(Boolean), 1_000))) await postgres.restart();
    },
  }),
  ...(["server", "worker"] as const).map((role) =>
    lasting("long", {
      name: `fill-${role}-output`,
      appliesTo,
      inflict: ({ [role]: { plan } }, meanwhile) =>
        plan.output?.disk.fill(() => {
          // So that it has something to log.
          plan.database.break("cut");
          return meanwhile();
        }),
    }),
  ),
  lasting("long", {
    name: "fill-worker-tmpdir",
    costsAttempts: true,
    appliesTo,
    inflict: ({ worker }, meanwhile) => worker.plan.temporary?.fill(meanwhile),
  }),
];
