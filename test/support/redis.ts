import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { findProgram, freePort, launch } from "./servers.ts";
import type { Certificate } from "./tls.ts";

export interface RedisNode extends AsyncDisposable {
  port: number;
  /** As the default user, with the password "admin". */
  call(this: void, command: string, ...args: (string | number)[]): Promise<unknown>;
  stop(this: void): Promise<void>;
}

export interface RedisNodes extends AsyncDisposable {
  nodes: RedisNode[];
}

export interface NodeOptions {
  /** Lines of redis.conf. */
  config?: string[];
  /** With it, the node speaks only TLS. */
  tls?: Certificate & { ca: string };
  isSentinel?: boolean;
}

/** `expect.poll` belongs to one test at a time, but these tests run side by side, and the fault suite is no test. */
export async function eventually(check: () => unknown): Promise<unknown> {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function startRedisNode({ config = [], tls, isSentinel }: NodeOptions = {}): Promise<RedisNode> {
  const folder = await mkdtemp(join(tmpdir(), "zonda-redis-"));
  const file = join(folder, "redis.conf");
  const data = isSentinel ? [] : ["masterauth admin", 'save ""', "repl-diskless-sync-delay 0"];
  const secure = tls && [
    "port 0",
    `tls-cert-file ${tls.cert}`,
    `tls-key-file ${tls.key}`,
    `tls-ca-cert-file ${tls.ca}`,
    "tls-auth-clients no",
    "tls-replication yes",
    "tls-cluster yes",
  ];
  const server = await launch({
    program: findProgram("redis-server", "redis-server"),
    args(port) {
      const listen = secure ? [...secure, `tls-port ${port}`] : [`port ${port}`];
      writeFileSync(file, ["bind 127.0.0.1", "requirepass admin", ...listen, ...data, ...config].join("\n"));
      return isSentinel ? [file, "--sentinel"] : [file];
    },
    folder,
    readyLine: /Ready to accept connections|\+monitor/,
    stopSignal: "SIGKILL",
  });
  const { port } = server;
  const admin = new Redis({ host: "127.0.0.1", port, password: "admin", tls: tls && { servername: "localhost" } });
  admin.on("error", () => {});
  async function stop(): Promise<void> {
    admin.disconnect();
    await server.stop();
  }
  return { port, call: (command, ...args) => admin.call(command, ...args), stop, [Symbol.asyncDispose]: stop };
}

/** Three primaries, which announce their addresses, and then a node with no slots, to be made a replica. */
export async function startRedisCluster({ config = [], tls }: NodeOptions = {}): Promise<RedisNodes> {
  const nodes: RedisNode[] = [];
  for (let index = 0; index < 4; index++) {
    const busPort = await freePort();
    const own = ["cluster-enabled yes", `cluster-port ${busPort}`, "cluster-node-timeout 3000"];
    const node = await startRedisNode({ tls, config: [...config, ...own] });
    await node.call("cluster", "set-config-epoch", index + 1);
    if (index < 3) await node.call("cluster", "addslotsrange", index * 5462, Math.min(index * 5462 + 5461, 16383));
    for (const other of nodes) await other.call("cluster", "meet", "127.0.0.1", node.port, busPort);
    nodes.push(node);
  }
  for (const { call } of nodes) {
    await eventually(async () =>
      assert.match(String(await call("cluster", "info")), /cluster_state:ok[^]*cluster_known_nodes:4/),
    );
  }
  return together(nodes);
}

/** A primary, its replica, and three Sentinels that watch them as "main" and have the user "watcher". */
export async function startRedisSentinels({ config = [], tls }: NodeOptions = {}): Promise<RedisNodes> {
  const primary = await startRedisNode({ tls, config });
  const replica = await startRedisNode({ tls, config: [...config, `replicaof 127.0.0.1 ${primary.port}`] });
  await eventually(async () => assert.match(String(await primary.call("info", "replication")), /state=online/));
  const watch = [
    `sentinel monitor main 127.0.0.1 ${primary.port} 2`,
    "sentinel auth-pass main admin",
    "sentinel down-after-milliseconds main 2000",
    "sentinel failover-timeout main 5000",
    "user watcher on >other &+switch-master +subscribe +sentinel|get-master-addr-by-name +sentinel|sentinels",
  ];
  const sentinels = await Promise.all([1, 2, 3].map(() => startRedisNode({ tls, config: watch, isSentinel: true })));
  for (const { call } of sentinels)
    await eventually(async () => assert.match(String(await call("info", "sentinel")), /slaves=1,sentinels=3/));
  return together([primary, replica, ...sentinels]);
}

function together(nodes: RedisNode[]): RedisNodes {
  return {
    nodes,
    async [Symbol.asyncDispose]() {
      await Promise.all(nodes.map(({ stop }) => stop()));
    },
  };
}
