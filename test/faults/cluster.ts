import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, startPostgres, startRedis, type RestartableServer } from "../support/servers.ts";
import { Member } from "./member.ts";
import type { Options } from "./options.ts";
import { comesTrue } from "./patience.ts";
import { copyBuild } from "./private-build.ts";
import { FaultyProxy } from "./proxy.ts";
import { writeDags } from "./workload.ts";

export const START_WITHIN_MS = 120_000;

export interface Cluster {
  leaseMs: number;
  postgres: RestartableServer;
  redis?: RestartableServer;
  servers: Member[];
  workers: Member[];
  urls: string[];
  token: string;
  ledger: string;
  /** The schedule's first tick. */
  start: Date;
  /** Straight from PostgreSQL, through no proxy. */
  read<Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]>;
  /** Deploys the DAGs with a new `code`, and tries again until that is acknowledged. */
  deploy(): Promise<void>;
}

/** Whatever it starts is put in `parts`, for the caller to dispose of, last first. */
export async function startCluster(options: Options, folder: string, parts: AsyncDisposable[]): Promise<Cluster> {
  const own = <Part extends AsyncDisposable>(part: Part): Part => {
    parts.push(part);
    return part;
  };
  const command = copyBuild(options.package, folder, options.without);
  const postgres = own(await startPostgres());
  const redis = options.redis ? own(await startRedis()) : undefined;
  const pool = new pg.Pool({ connectionString: postgres.url, max: 2 }).on("error", () => {});
  own({ [Symbol.asyncDispose]: () => pool.end() });
  const token = randomBytes(24).toString("hex");
  const base = {
    PATH: process.env.PATH,
    ZONDA_SECRET_KEY: randomBytes(24).toString("hex"),
    ZONDA_ADMIN_TOKEN: token,
    ZONDA_LEASE: `${options.leaseMs}ms`,
    ZONDA_CUT_OFF: `${options.leaseMs * 4}ms`,
  };

  async function member(name: string, ...args: string[]): Promise<Member> {
    const database = own(await FaultyProxy.to(postgres.url));
    const toRedis = redis && own(await FaultyProxy.to(redis.url));
    const env = { ...base, ZONDA_DATABASE_URL: database.url, ZONDA_REDIS_URL: toRedis?.url };
    return own(new Member({ name, args: [command, ...args], folder, env, database, redis: toRedis }));
  }

  const ports = await Promise.all(Array.from({ length: options.servers }, freePort));
  const urls = ports.map((port) => `http://127.0.0.1:${port}`);
  const names = Array.from({ length: options.workers }, (_, index) => `worker${index + 1}`);
  const servers = await Promise.all(ports.map((port, n) => member(`server${n + 1}`, "server", "--port", `${port}`)));
  const workers = await Promise.all(
    names.map((name) => member(name, "worker", "--queues", `default,${name}`, "--concurrency", "4")),
  );
  if (!(await comesTrue(() => [...servers, ...workers].every(({ isReady }) => isReady), START_WITHIN_MS))) {
    throw new Error(`The servers and workers did not all start. Their logs are in ${folder}.`);
  }

  const ledger = join(folder, "ledger.jsonl");
  await writeFile(ledger, "");
  const start = new Date(Math.floor(Date.now() / 1000) * 1000);
  let [code, tries] = [0, 0];
  async function deploy(): Promise<void> {
    const settings = { LEASE_MS: options.leaseMs, LEDGER: ledger, START: start.toISOString(), WORKERS: names };
    await writeDags(join(folder, "dags"), { ...settings, CODE: ++code });
    let refusal: string | undefined;
    const send = async (): Promise<boolean> => {
      const env = { PATH: base.PATH, ZONDA_URL: urls[tries++ % urls.length], ZONDA_TOKEN: token };
      const sent = promisify(execFile)(process.execPath, [command, "deploy", "dags"], {
        cwd: folder,
        env,
        timeout: 60_000,
      });
      refusal = await sent.then(() => undefined, String);
      if (refusal) options.say(`A deploy failed: ${refusal}`);
      return refusal === undefined;
    };
    if (!(await comesTrue(send, START_WITHIN_MS))) throw new Error("No deploy went through.", { cause: refusal });
  }

  const read = async <Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]> =>
    (await pool.query<Row>(sql, values)).rows;
  return { leaseMs: options.leaseMs, postgres, redis, servers, workers, urls, token, ledger, start, read, deploy };
}
