import { type RedisNode, startRedisCluster, startRedisSentinels } from "../support/redis.ts";
import { comesTrue } from "./patience.ts";

const CHANGE_WITHIN_MS = 15_000;

/** Redis as several servers. They tell a process where to connect, so no proxy can stand before them. */
export interface SeveralRedis extends AsyncDisposable {
  url: string;
  /** Has a replica take over the keys. Says whether one did. */
  failOver(): Promise<boolean>;
}

export async function startSeveralRedis(kind: "sentinel" | "cluster"): Promise<SeveralRedis> {
  if (kind === "cluster") {
    const cluster = await startRedisCluster();
    return { ...cluster, url: `redis://:admin@${hostsOf(cluster.nodes)}`, failOver: () => takeOver(cluster.nodes) };
  }
  const watched = await startRedisSentinels();
  const sentinels = watched.nodes.slice(2);
  const url = `redis+sentinel://:admin@${hostsOf(sentinels)}/main?sentinelPassword=admin`;
  return { ...watched, url, failOver: () => switchPrimary(sentinels) };
}

function hostsOf(nodes: RedisNode[]): string {
  return nodes.map(({ port }) => `127.0.0.1:${port}`).join(",");
}

async function switchPrimary([sentinel]: RedisNode[]): Promise<boolean> {
  if (!sentinel) return false;
  const primary = async (): Promise<string> =>
    String(await sentinel.call("sentinel", "get-master-addr-by-name", "main"));
  const before = await primary();
  // It refuses until the last primary has come back as a replica.
  if (!(await sentinel.call("sentinel", "failover", "main").catch(() => false))) return false;
  return comesTrue(async () => (await primary()) !== before, CHANGE_WITHIN_MS);
}

async function takeOver(nodes: RedisNode[]): Promise<boolean> {
  const states = await Promise.all(nodes.map(({ call }) => call("info", "replication", "keyspace").then(String)));
  const holder = nodes[states.findIndex((state) => /role:master[^]*keys=/.test(state))];
  const spare = nodes[states.findIndex((state) => state.includes("role:slave"))] ?? nodes.at(-1);
  if (!holder || !spare) return false;
  const says = (text: string): Promise<boolean> =>
    comesTrue(async () => String(await spare.call("info", "replication")).includes(text), CHANGE_WITHIN_MS);
  await spare.call("cluster", "replicate", String(await holder.call("cluster", "myid")));
  if (!(await says("master_link_status:up"))) return false;
  await spare.call("cluster", "failover", "takeover");
  return says("role:master");
}
