import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { freePort, type TestServer } from "./servers.ts";

/** A MariaDB of its own on a free loopback port. Its URL names the empty database "test". */
export async function startMariaDb(...settings: string[]): Promise<TestServer> {
  const [install, server] = [find("mariadb-install-db"), find("mariadbd")];
  const folder = await mkdtemp(join(tmpdir(), "zonda-mariadb-"));
  // It runs as root only when told to.
  const user = process.getuid?.() === 0 ? ["--user=root"] : [];
  const common = ["--no-defaults", `--datadir=${folder}`, "--character-set-server=utf8mb4", ...user];
  await promisify(execFile)(install, [...common, "--auth-root-authentication-method=normal", "--skip-test-db"]);
  const init = join(folder, "init.sql");
  await writeFile(init, "CREATE DATABASE test;\n");

  const port = await freePort();
  const address = ["--bind-address=127.0.0.1", `--port=${port}`, `--socket=${join(folder, "socket")}`];
  const child = spawn(server, [...common, ...address, `--init-file=${init}`, ...settings], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(child, "close");
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await closed;
    await rm(folder, { recursive: true, force: true });
  }

  let output = "";
  for await (const line of createInterface(child.stderr)) {
    output += `${line}\n`;
    if (line.includes("ready for connections")) break;
  }
  child.stderr.resume();
  if (output.includes("ready for connections")) {
    return { url: `mysql://root@127.0.0.1:${port}/test`, stop, [Symbol.asyncDispose]: stop };
  }
  await stop();
  // Another process can take the port between finding it free and using it.
  if (output.includes("Address already in use")) return startMariaDb(...settings);
  throw new Error(`${server} did not start:\n${output}`);
}

function find(program: string): string {
  // Debian keeps the server off an ordinary user's path.
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), "/usr/sbin"];
  const path = folders.map((folder) => join(folder, program)).find((each) => existsSync(each));
  if (path) return path;
  throw new Error(`This test needs ${program}. Install it with: sudo apt-get install mariadb-server`);
}
