import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

export interface TestServer extends AsyncDisposable {
  url: string;
  /** Stops it and deletes its data. */
  stop(this: void): Promise<void>;
}

export interface RestartableServer extends TestServer {
  /** Ends it as a crash would, and starts it on the same port once `meanwhile` is done. Redis comes back empty. */
  restart(this: void, meanwhile?: () => Promise<unknown>): Promise<void>;
}

export interface TestPostgres extends RestartableServer {
  /** The URL of a new, empty database. */
  createDatabase(): Promise<string>;
}

interface Account {
  uid?: number;
  gid?: number;
}

interface Launch {
  program: string;
  args(port: number): string[];
  folder: string;
  account?: Account;
  env?: NodeJS.ProcessEnv;
  readyLine: RegExp;
  stopSignal: NodeJS.Signals;
}

/** A PostgreSQL of its own on a free loopback port, as durable as a real one since the benchmark uses it too. */
export async function startPostgres(parent?: string): Promise<TestPostgres> {
  const { folder, account } = await postgresFolder(parent);
  await promisify(execFile)(
    postgresProgram("initdb"),
    ["--pgdata", folder, "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"],
    { cwd: folder, ...account },
  );
  return servePostgres({ folder, account });
}

export interface PostgresFolder {
  folder: string;
  account?: Account;
}

/** An empty folder, and who must run in it: PostgreSQL and PgBouncer refuse to run as root. */
export async function postgresFolder(parent = tmpdir()): Promise<PostgresFolder> {
  const account = process.getuid?.() === 0 ? accountOf("postgres") : undefined;
  const folder = await mkdtemp(join(parent, "zonda-postgres-"));
  if (account) await chown(folder, account.uid, account.gid);
  return { folder, account };
}

export function postgresProgram(name: string): string {
  // Beside initdb, so that all are of one version.
  return join(dirname(realpathSync(findProgram("initdb", "postgresql", debianPostgresFolders()))), name);
}

/** So that a test's own client finds the tables of an installation in the default schema. */
const FIND_ZONDA = "--search_path=public,zonda";

/** Runs PostgreSQL on the data in a folder. */
export async function servePostgres({ folder, account }: PostgresFolder): Promise<TestPostgres> {
  const { port, stop, restart } = await launch({
    program: postgresProgram("postgres"),
    args: (port) => ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-N", "300", FIND_ZONDA],
    folder,
    account,
    readyLine: /ready to accept (read-only )?connections/,
    // Immediate shutdown: it waits for no client, and writes out nothing that is about to be deleted.
    stopSignal: "SIGQUIT",
  });

  const urlOf = (database: string): string => `postgres://postgres@127.0.0.1:${port}/${database}`;
  let databases = 0;
  async function createDatabase(): Promise<string> {
    const name = `zonda_${++databases}`;
    await queryOnce(urlOf("postgres"), `CREATE DATABASE ${name}`);
    return urlOf(name);
  }
  return { url: urlOf("postgres"), createDatabase, stop, restart, [Symbol.asyncDispose]: stop };
}

/** Runs one statement on a connection of its own. */
export async function queryOnce<Row extends pg.QueryResultRow>(url: string, sql: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(sql).finally(() => client.end())).rows;
}

/** A Redis of its own on a free loopback port. */
export async function startRedis(): Promise<RestartableServer> {
  const program = findProgram("redis-server", "redis-server");
  const folder = await mkdtemp(join(tmpdir(), "zonda-redis-"));
  const { port, stop, restart } = await launch({
    program,
    args: (port) => ["--bind", "127.0.0.1", "--port", String(port), "--maxmemory-policy", "noeviction"],
    folder,
    readyLine: /Ready to accept connections/,
    stopSignal: "SIGKILL",
  });
  return { url: `redis://127.0.0.1:${port}`, stop, restart, [Symbol.asyncDispose]: stop };
}

export async function launch(server: Launch): Promise<Pick<RestartableServer, "stop" | "restart"> & { port: number }> {
  let port = 0;
  let end = async (): Promise<void> => {};

  async function start(choosePort: () => Promise<number>, triesLeft = 100): Promise<void> {
    port = await choosePort();
    const child = spawn(server.program, server.args(port), { cwd: server.folder, env: server.env, ...server.account });
    const closed = once(child, "close");
    const kill = (): void => void child.kill(server.stopSignal);
    process.once("exit", kill);
    end = async () => {
      process.off("exit", kill);
      kill();
      await closed;
    };
    const output = await printed(child, server.readyLine, closed);
    if (server.readyLine.test(output)) return;
    await end();
    // Another process can take the port between finding it free and using it.
    if (output.includes("Address already in use") && triesLeft > 0) return start(choosePort, triesLeft - 1);
    await stop();
    throw new Error(`${server.program} did not start:\n${output}`);
  }

  async function stop(): Promise<void> {
    await end();
    await rm(server.folder, { recursive: true, force: true });
  }

  async function restart(meanwhile?: () => Promise<unknown>): Promise<void> {
    await end();
    await meanwhile?.();
    await start(async () => port);
  }

  await start(freePort);
  return { port, stop, restart };
}

/** What a process has printed by the time it prints `line` or ends. */
function printed(child: ChildProcess, line: RegExp, closed: Promise<unknown>): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = "";
    const streams = [child.stdout, child.stderr];
    function read(chunk: Buffer): void {
      output += chunk.toString();
      if (!line.test(output)) return;
      for (const stream of streams) stream?.off("data", read).resume();
      resolve(output);
    }
    for (const stream of streams) stream?.on("data", read);
    closed.then(() => resolve(output), reject);
  });
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await promisify(server.close.bind(server))();
  if (address === null || typeof address === "string") throw new Error("A TCP server has no port.");
  return address.port;
}

export function findProgram(program: string, debianPackage: string, otherFolders: string[] = []): string {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), ...otherFolders];
  const path = folders.map((folder) => join(folder, program)).find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`This test needs ${program}. Install it with: sudo apt-get install ${debianPackage}`);
}

/** Debian keeps the server's programs off the path, in a folder for each version. Newest first. */
function debianPostgresFolders(): string[] {
  const root = "/usr/lib/postgresql";
  const versions = existsSync(root) ? readdirSync(root) : [];
  return versions.toSorted((a, b) => Number(b) - Number(a)).map((version) => join(root, version, "bin"));
}

function accountOf(user: string): Required<Account> {
  const id = (flag: string): number => Number(execFileSync("id", [flag, user], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}
