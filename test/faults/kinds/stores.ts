// What happens to PostgreSQL, its pooler and Redis themselves.
import { Redis } from "ioredis";
import type { Cluster } from "../cluster.ts";
import { type Fault, shortAndLong } from "./fault.ts";

const hasRedis = ({ redis }: Cluster): boolean => redis !== undefined;

export const STORES: Fault[] = [
  ...shortAndLong({
    name: "restart-postgres",
    subject: "postgres",
    inflict: ({ cluster }, meanwhile) => cluster.postgres.restart(meanwhile),
  }),
  ...shortAndLong({
    name: "promote-standby",
    subject: "postgres",
    appliesTo: ({ postgres }) => postgres.hasStandby,
    inflict: ({ cluster }, meanwhile) => cluster.postgres.promote(meanwhile),
  }),
  ...shortAndLong({
    name: "restart-pooler",
    subject: "pooler",
    appliesTo: ({ postgres }) => postgres.pooler !== undefined,
    inflict: ({ cluster }, meanwhile) => cluster.postgres.pooler?.restart(meanwhile),
  }),
  ...shortAndLong({
    name: "restart-redis",
    subject: "redis",
    appliesTo: hasRedis,
    inflict: ({ cluster }, meanwhile) => cluster.redis?.restart(meanwhile),
  }),
  {
    name: "promote-redis-replica",
    subject: "redis",
    appliesTo: ({ severalRedis }) => severalRedis !== undefined,
    inflict: ({ cluster }) => cluster.severalRedis?.failOver(),
  },
  { name: "empty-redis", subject: "redis", appliesTo: hasRedis, inflict: ({ cluster }) => emptyRedis(cluster) },
];

async function emptyRedis({ redis }: Cluster): Promise<void> {
  if (!redis) return;
  const client = new Redis(redis.url);
  await client.flushall().finally(() => client.disconnect());
}
