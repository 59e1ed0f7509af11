import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pino } from "pino";
import { afterAll, expect, test, vi } from "vitest";
import { ExecutionQueue } from "../../engine/src/queue/queue.ts";
import { eventually, startRedisCluster, startRedisNode, startRedisSentinels } from "../support/redis.ts";
import { freePort, startPostgres } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";
import { Certificates } from "../support/tls.ts";

// Each server that is started listens for the exit.
process.setMaxListeners(50);

const postgres = await startPostgres();
const certificates = new Certificates();
afterAll(async () => {
  await postgres.stop();
  certificates[Symbol.dispose]();
});

const ca = certificates.make("ca");
// It has the URL's name, and not the address that nodes announce.
const tls = { ...certificates.make("localhost", "DNS:localhost", ca), ca: ca.cert };
// What NODE_EXTRA_CA_CERTS does, which a running process cannot be given.
const nodeTls = process.getBuiltinModule("node:tls");
const { createSecureContext } = nodeTls;
vi.spyOn(nodeTls, "createSecureContext").mockImplementation((options) =>
  createSecureContext({ ...options, ca: readFileSync(ca.cert) }),
);

const docs = readFileSync(new URL("../../docs/redis.md", import.meta.url), "utf8");
const LEAST_ACL = /^ACL SETUSER (zonda [^`]+)/m.exec(docs)[1].replaceAll(/\s+/g, " ");
const config = [`user ${LEAST_ACL}`];
const LOGIN = "zonda:password";

/** A server and a worker, as two processes would be. */
async function install(redisUrl, timing = {}) {
  const stack = await Stack.start({ databaseUrl: await postgres.createDatabase(), redisUrl, timing, worker: false });
  const other = await stack.addEngine();
  await stack.addWorker({}, other);
  // Wide enough to be sent in bulk. On a busy machine, the shortest lease may run out.
  await stack.define(
    "wide",
    `{ defaults: { retries: 10, retryDelay: "10ms" } }`,
    `for (let i = 0; i < 15; i++) d.task("t" + i, () => i);`,
  );
  const { value } = await stack.engine.prisma.setting.findUniqueOrThrow({ where: { name: "installation" } });
  return {
    prefix: `zonda-${value}`,
    async expectToWork() {
      expect((await stack.run("wide")).state).toBe("success");
      await Promise.all([expectHint(stack.engine, other), expectHint(other, stack.engine)]);
    },
    [Symbol.asyncDispose]: () => stack[Symbol.asyncDispose](),
  };
}

function open(url) {
  return ExecutionQueue.open({ url, prefix: "zonda-refused" }, 20_000, pino({ enabled: false }));
}

/** A poll or a reconnect wakes every listener, so a hint is told from them by a listener that it leaves asleep. */
async function expectHint(from, to) {
  const done = new AbortController();
  const wakes = { hinted: 0, other: 0 };
  const listening = Object.keys(wakes).map(async (topic) => {
    for await (const _ of to.bus.wakeUps([topic], done.signal)) wakes[topic]++;
  });
  await eventually(() => {
    from.bus.announce("hinted");
    expect(wakes.hinted - wakes.other).toBeGreaterThan(3);
  });
  done.abort();
  await Promise.all(listening);
}

async function expectSubscribers(node, prefix) {
  await eventually(async () => expect(await node.call("pubsub", "numsub", prefix)).toEqual([prefix, 2]));
}

/** A name whose address can change, as a host's endpoint is. It breaks no open connection. */
async function startEndpoint(port) {
  const server = createServer((client) => {
    const node = connect(endpoint.target, "127.0.0.1");
    client.on("error", () => node.destroy()).pipe(node);
    node.on("error", () => client.destroy()).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const endpoint = { target: port, port: server.address().port, [Symbol.dispose]: () => void server.close() };
  return endpoint;
}

test.concurrent("a cluster over TLS works through a slot's move and the death of its primary", async () => {
  await using cluster = await startRedisCluster({ config, tls });
  const [spare, ...primaries] = cluster.nodes.toReversed();
  const idOf = (node) => node.call("cluster", "myid");
  await using site = await install(`rediss://${LOGIN}@localhost:${primaries[0].port}`);
  await site.expectToWork();

  const slot = await spare.call("cluster", "keyslot", site.prefix);
  const source = cluster.nodes[Math.floor(slot / 5462)];
  // If it can be, the node that dies is the only one that the URL names.
  const target = primaries.find((node) => node !== source);
  await target.call("cluster", "setslot", slot, "importing", await idOf(source));
  await source.call("cluster", "setslot", slot, "migrating", await idOf(target));
  const keys = await source.call("cluster", "getkeysinslot", slot, 1_000);
  expect(keys).toContain(`{${site.prefix}}:default:meta`);
  await source.call("migrate", "127.0.0.1", target.port, "", 0, 10_000, "auth", "admin", "keys", ...keys);
  const duringMove = site.expectToWork();
  await eventually(async () => expect(await source.call("info", "errorstats")).toMatch(/ASK|TRYAGAIN/));
  for (const node of [target, source]) await node.call("cluster", "setslot", slot, "node", await idOf(target));
  await duringMove;
  await expectSubscribers(target, site.prefix);

  await spare.call("cluster", "replicate", await idOf(target));
  await eventually(async () => expect(await spare.call("info", "replication")).toContain("master_link_status:up"));
  for (const node of primaries) {
    await eventually(async () => expect(await node.call("cluster", "replicas", await idOf(target))).toHaveLength(1));
  }
  await target.stop();
  await site.expectToWork();
  await expectSubscribers(spare, site.prefix);
});

test.concurrent("a proxy that enforces slots, and answers no CLUSTER command, gets hash tags", async () => {
  await using node = await startRedisNode({
    config: ["cluster-enabled yes", `cluster-port ${await freePort()}`, "user zonda on >password ~* &* +@all -cluster"],
  });
  await node.call("cluster", "addslotsrange", 0, 16383);
  await eventually(async () => expect(await node.call("cluster", "info")).toContain("cluster_state:ok"));
  await using site = await install(`redis://${LOGIN}@127.0.0.1:${node.port}`);
  await site.expectToWork();
});

test.concurrent("Sentinels over TLS, with a password of their own, lead to the new primary", async () => {
  await using group = await startRedisSentinels({ config, tls });
  const [primary, replica, ...sentinels] = group.nodes;
  const hosts = sentinels.map(({ port }) => `localhost:${port}`).join(",");
  const url = `rediss+sentinel://${LOGIN}@${hosts}/main/2?sentinelUsername=watcher&sentinelPassword=other`;
  await expect(open(url.replace("/main", "/wrong"))).rejects.toThrow(/through its Sentinels.*No such master/);
  await expect(open(`${url}x`)).rejects.toThrow(/through its Sentinels.*WRONGPASS/);
  await using site = await install(url);
  await site.expectToWork();
  expect(await primary.call("info", "keyspace")).toContain("db2:");

  await Promise.all([primary.stop(), sentinels[0].stop()]);
  await site.expectToWork();
  await expectSubscribers(replica, site.prefix);
});

test.concurrent("when the Sentinels are told to fail over, every connection leaves the old primary", async () => {
  await using group = await startRedisSentinels({ config });
  const [primary, replica, sentinel] = group.nodes;
  await using site = await install(`redis+sentinel://${LOGIN}@127.0.0.1:${sentinel.port}/main?sentinelPassword=admin`);
  await site.expectToWork();

  await eventually(() => sentinel.call("sentinel", "failover", "main"));
  await expectSubscribers(replica, site.prefix);
  await eventually(async () => expect(await primary.call("client", "list")).not.toContain("user=zonda"));
  await site.expectToWork();
});

test.concurrent.each([3, 2])(
  "every connection leaves a primary that is demoted to a replica, with RESP%i",
  async (protocol) => {
    await using old = await startRedisNode({ config });
    await using promoted = await startRedisNode({ config });
    using endpoint = await startEndpoint(old.port);
    const url = `redis://${LOGIN}@127.0.0.1:${endpoint.port}${protocol === 2 ? "?protocol=2" : ""}`;
    await using site = await install(url);
    await site.expectToWork();

    await old.call("replicaof", "127.0.0.1", promoted.port);
    await expect(open(url)).rejects.toThrow(/Cannot reach Redis at .*READONLY/);
    endpoint.target = promoted.port;
    await site.expectToWork();
    await expectSubscribers(promoted, site.prefix);
    await eventually(async () => expect(await old.call("client", "list")).not.toContain("user=zonda"));
    // The names that the previous release uses.
    expect(await promoted.call("exists", `${site.prefix}:default:id`)).toBe(1);
  },
);

const NOT_DANGEROUS = ["user zonda on >password ~* &* +@all -@dangerous"];

test.concurrent("under -@dangerous and the longest lease, an idle worker keeps its connections", async () => {
  await using node = await startRedisNode({ config: NOT_DANGEROUS });
  await using site = await install(`redis://${LOGIN}@127.0.0.1:${node.port}`, { leaseMs: 300_000 });
  const oldestWait = async () =>
    Math.max(...[...(await node.call("client", "list")).matchAll(/ age=(\d+) .* flags=b /g)].map(([, age]) => +age));
  // A silent connection is replaced after 8 s.
  await eventually(async () => expect(await oldestWait()).toBeGreaterThan(9));
  await site.expectToWork();
});

test.concurrent("a Redis that may evict any key is refused, and a volatile policy is not", async () => {
  await using node = await startRedisNode({ config: ["maxmemory-policy allkeys-lru"] });
  const url = `redis://:admin@127.0.0.1:${node.port}`;
  await expect(open(url)).rejects.toThrow('maxmemory-policy "allkeys-lru"');
  await node.call("config", "set", "maxmemory-policy", "volatile-lru");
  await using site = await install(url);
  await site.expectToWork();
});

test("a run finishes under the shortest lease", async () => {
  await using node = await startRedisNode({ config: NOT_DANGEROUS });
  await using site = await install(`redis://${LOGIN}@127.0.0.1:${node.port}`, { leaseMs: 500 });
  await site.expectToWork();
  // Only the check of the eviction policy is denied.
  expect(await node.call("acl", "log")).toEqual([expect.arrayContaining(["info"])]);
});
