import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, launch, postgresFolder, type RestartableServer, type TestServer } from "./servers.ts";

export interface TestPgBouncer extends RestartableServer {
  /** Turns a URL of the server behind it into one that goes through it. */
  through(this: void, url: string): string;
}

export interface PgBouncerOptions {
  /** The roles that may log in, with no password. */
  users?: string[];
  /** Lines of its `[pgbouncer]` section, such as `{ default_pool_size: 2 }`. */
  settings?: Record<string, string | number>;
}

/** A PgBouncer in transaction mode, in front of every database of a server. */
export async function startPgBouncer(
  postgres: Pick<TestServer, "url">,
  { users = ["postgres"], settings }: PgBouncerOptions = {},
): Promise<TestPgBouncer> {
  const program = findProgram("pgbouncer", "pgbouncer", ["/usr/sbin"]);
  const { folder, account } = await postgresFolder();
  const server = new URL(postgres.url);
  writeFileSync(join(folder, "users.txt"), users.map((user) => `"${user}" ""\n`).join(""));

  function writeConfig(port: number): string {
    const lines = Object.entries({
      listen_addr: "127.0.0.1",
      listen_port: port,
      unix_socket_dir: "",
      auth_type: "trust",
      auth_file: "users.txt",
      admin_users: "postgres",
      pool_mode: "transaction",
      max_client_conn: 500,
      // Successive transactions of one client then meet different sessions, as they do under load.
      server_round_robin: 1,
      server_login_retry: 1,
      ...settings,
    }).map(([name, value]) => `${name} = ${value}`);
    const databases = `* = host=${server.hostname} port=${server.port}`;
    writeFileSync(join(folder, "pgbouncer.ini"), ["[databases]", databases, "[pgbouncer]", ...lines, ""].join("\n"));
    return "pgbouncer.ini";
  }

  const { port, stop, restart } = await launch({
    program,
    args: (port) => [writeConfig(port)],
    folder,
    account,
    readyLine: /process up/,
    stopSignal: "SIGKILL",
  });
  const through = (url: string): string => Object.assign(new URL(url), { host: `127.0.0.1:${port}` }).href;
  return { url: through(postgres.url), through, stop, restart, [Symbol.asyncDispose]: stop };
}
