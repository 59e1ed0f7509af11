import { execFile } from "node:child_process";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, launch, type TestServer } from "./servers.ts";

/** A MariaDB of its own on a free loopback port. Its URL names the empty database "test". */
export async function startMariaDb(...settings: string[]): Promise<TestServer> {
  const install = findProgram("mariadb-install-db", "mariadb-server");
  // Debian keeps the server off an ordinary user's path.
  const program = findProgram("mariadbd", "mariadb-server", ["/usr/sbin"]);
  const folder = await mkdtemp(join(tmpdir(), "zonda-mariadb-"));
  // It runs as root only when told to.
  const user = process.getuid?.() === 0 ? ["--user=root"] : [];
  const common = ["--no-defaults", `--datadir=${folder}`, "--character-set-server=utf8mb4", ...user];
  await promisify(execFile)(install, [...common, "--auth-root-authentication-method=normal", "--skip-test-db"]);
  const init = join(folder, "init.sql");
  await writeFile(init, "CREATE DATABASE test;\n");

  const own = ["--bind-address=127.0.0.1", `--socket=${join(folder, "socket")}`, `--init-file=${init}`, ...settings];
  const { port, stop } = await launch({
    program,
    args: (port) => [...common, `--port=${port}`, ...own],
    folder,
    readyLine: /ready for connections/,
    stopSignal: "SIGKILL",
  });
  return { url: `mysql://root@127.0.0.1:${port}/test`, stop, [Symbol.asyncDispose]: stop };
}
