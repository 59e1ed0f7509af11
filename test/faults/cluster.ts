import { randomBytes } from "node:crypto";
import { chmod, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort, startRedis, type RestartableServer } from "../support/servers.ts";
import { copyLoad, sendDags, writeDags } from "./deploy.ts";
import { SmallDisk } from "./disk.ts";
import { Member } from "./member.ts";
import { Network } from "./network.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import { Postgres } from "./postgres.ts";
import { copyBuild } from "./private-build.ts";
import type { Freeze } from "./processes.ts";
import { FaultyProxy } from "./proxy.ts";
import { type SeveralRedis, startSeveralRedis } from "./redis-nodes.ts";

export const START_WITHIN_MS = 120_000;
/** In leases. Longer than any outage that a worker is to ride out. */
const CUT_OFF = 4;
/** A lost body's slot is free 5 s after the cut-off, and then another must have time to start. */
const AFTER_CUT_OFF_MS = 9_000;

export interface Cluster {
  folder: string;
  leaseMs: number;
  /** From when a worker is cut off until its slots have gone to others. */
  pastCutOffMs: number;
  postgres: Postgres;
  redis?: RestartableServer;
  severalRedis?: SeveralRedis;
  servers: Member[];
  workers: Member[];
  urls: string[];
  token: string;
  load: Options["load"];
  ledger: string;
  freezes: Freeze[];
  /** The schedule's first tick. */
  start: Date;
  /** Straight from PostgreSQL, through no proxy. */
  read<Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]>;
  /** Deploys the DAGs with a new `code`, and tries again until that is acknowledged. */
  deploy(): Promise<void>;
}

/** Whatever it starts is put in `parts`, for the caller to dispose of, last first. */
export async function startCluster(options: Options, folder: string, parts: AsyncDisposable[]): Promise<Cluster> {
  const own = <Owned extends AsyncDisposable>(part: Owned): Owned => {
    parts.push(part);
    return part;
  };
  const { leaseMs, load } = options;
  const command = copyBuild(options.package, folder, options.without);
  await copyLoad(folder);
  const diskOf = (name: string, megabytes: number, log?: string): SmallDisk | undefined =>
    options.disks ? own(new SmallDisk(join(folder, name), megabytes, log)) : undefined;
  // PostgreSQL runs under an account of its own.
  if (options.disks) await chmod(folder, 0o711);
  const postgres = own(await Postgres.start(options.postgres, diskOf("postgres", 256)));
  const redis = options.redis ? own(await startRedis()) : undefined;
  const severalRedis = options.redisNodes && own(await startSeveralRedis(options.redisNodes));
  const network = options.hosts ? own(new Network()) : undefined;
  const token = randomBytes(24).toString("hex");
  const base = {
    PATH: process.env.PATH,
    ZONDA_SECRET_KEY: randomBytes(24).toString("hex"),
    ZONDA_ADMIN_TOKEN: token,
    ZONDA_LEASE: `${leaseMs}ms`,
    ZONDA_CUT_OFF: `${leaseMs * CUT_OFF}ms`,
  };

  const urls: string[] = [];
  async function member(name: string, role: "server" | "worker", ...args: string[]): Promise<Member> {
    const host = network?.addHost(name);
    const [address, port] = [host?.address ?? "127.0.0.1", await freePort()];
    const url = `http://${address}:${port}`;
    if (role === "server") urls.push(url);
    const database = own(await FaultyProxy.to(postgres.addresses, network?.address));
    const toRedis = redis && own(await FaultyProxy.to(redis.url, network?.address));
    const disk = diskOf(`${name}-out`, 1, join(folder, `${name}.log`));
    const temporary = role === "worker" ? diskOf(`${name}-tmp`, 1) : undefined;
    return own(
      new Member({
        name,
        args: [command, role, ...args, ...(role === "server" || disk ? ["--host", address, "--port", `${port}`] : [])],
        folder,
        env: {
          ...base,
          ...databaseSettings(postgres, database),
          ZONDA_REDIS_URL: (toRedis ?? severalRedis)?.url,
          TMPDIR: temporary?.path,
        },
        database,
        redis: toRedis,
        host,
        output: disk && { disk, healthUrl: `${url}/health/serving` },
        temporary,
      }),
    );
  }

  const [servers, workers]: [Member[], Member[]] = [[], []];
  for (let n = 1; n <= options.servers; n++) servers.push(await member(`server${n}`, "server"));
  for (let n = 1; n <= options.workers; n++) {
    workers.push(await member(`worker${n}`, "worker", "--queues", `default,worker${n}`, "--concurrency", "6"));
  }
  if (!(await comesTrue(() => [...servers, ...workers].every(({ isReady }) => isReady), START_WITHIN_MS))) {
    throw new Error(`The servers and workers did not all start. Their logs are in ${folder}.`);
  }

  const ledger = join(folder, "ledger.jsonl");
  await writeFile(ledger, "");
  const start = new Date(Math.floor(Date.now() / 1000) * 1000);
  const pastCutOffMs = leaseMs * CUT_OFF + AFTER_CUT_OFF_MS;
  const names = workers.map(({ plan }) => plan.name);
  const settings = { leaseMs, pastCutOffMs, ledger, start: start.toISOString(), workers: names };
  let [code, tries] = [0, 0];
  async function deploy(): Promise<void> {
    await writeDags(folder, load, { ...settings, code: ++code });
    let refusal: string | undefined;
    const send = async (): Promise<boolean> => {
      refusal = await sendDags(command, folder, urls[tries++ % urls.length] ?? "", token);
      if (refusal) options.say(`A deploy failed: ${refusal}`);
      return refusal === undefined;
    };
    if (!(await comesTrue(send, START_WITHIN_MS))) throw new Error("No deploy went through.", { cause: refusal });
  }

  const read = postgres.read.bind(postgres);
  const started = { postgres, redis, severalRedis, servers, workers, urls, token, load, ledger, start };
  return { ...started, folder, leaseMs, pastCutOffMs, freezes: [], read, deploy };
}

function databaseSettings({ pooler }: Postgres, { urls }: FaultyProxy): NodeJS.ProcessEnv {
  const urlOf = (given: string[]): string =>
    `postgres://postgres@${given.map((url) => new URL(url).host).join(",")}/postgres?sslmode=disable`;
  if (!pooler) return { ZONDA_DATABASE_URL: urlOf(urls) };
  return { ZONDA_DATABASE_URL: urlOf(urls.slice(0, 1)), ZONDA_DATABASE_DIRECT_URL: urlOf(urls.slice(1)) };
}
