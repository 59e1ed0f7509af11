import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { findProgram } from "./servers.ts";

interface Account {
  uid?: number;
  gid?: number;
}

/** A real file system that can be filled. It is mounted in a namespace of its own, so it needs no root and leaves nothing. */
export class SmallDisk implements AsyncDisposable {
  /** Leads into that namespace, for processes of the same account. */
  readonly path: string;
  readonly #holder: ChildProcessWithoutNullStreams;
  readonly #account: Account;

  private constructor(holder: ChildProcessWithoutNullStreams, account: Account) {
    this.#account = account;
    this.#holder = holder;
    this.path = join("/proc", String(holder.pid), "root", tmpdir());
  }

  static async mount(megabytes: number, account: Account = {}): Promise<SmallDisk> {
    const script = `mount -t tmpfs -o size=${megabytes}m,mode=700 small "$0" && echo mounted && exec cat`;
    const args = ["--map-root-user", "--mount", "sh", "-c", script, tmpdir()];
    const holder = spawn(findProgram("unshare", "util-linux"), args, { cwd: "/", ...account });
    await Promise.race([
      once(holder.stdout, "data"),
      text(holder.stderr).then((complaint) => Promise.reject(new Error(`No disk was mounted: ${complaint}`))),
    ]);
    return new SmallDisk(holder, account);
  }

  async fill(leaveMegabytes = 0): Promise<void> {
    const { bavail, bsize } = await statfs(this.path);
    const count = leaveMegabytes > 0 ? bavail * bsize - leaveMegabytes * 2 ** 20 : 2 ** 40;
    this.#run("sh", "-c", `head -c ${count} /dev/zero > filling 2> /dev/null; test -s filling`);
  }

  makeRoom(): void {
    this.#run("rm", "filling");
  }

  /** Only the account that mounted it can make files there. */
  #run(program: string, ...args: string[]): void {
    execFileSync(program, args, { cwd: this.path, ...this.#account });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#holder.stdin.end();
    await once(this.#holder, "exit");
  }
}
