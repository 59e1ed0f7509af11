import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Address {
  url: string;
  token: string;
}

/** One process of the built `zonda` command. */
export class Zonda {
  readonly process: ChildProcessWithoutNullStreams;
  readonly exited: Promise<Exit>;
  readonly #news = new EventEmitter();
  readonly #printed = { stdout: "", stderr: "" };
  #hasExited = false;

  constructor(args: readonly string[], cwd: string, env: NodeJS.ProcessEnv) {
    this.process = spawn(process.execPath, [join(CHECKOUT, "dist", "cli.js"), ...args], { cwd, env });
    for (const name of ["stdout", "stderr"] as const) {
      this.process[name].setEncoding("utf8").on("data", (text: string) => {
        this.#printed[name] += text;
        this.#news.emit("news");
      });
    }
    this.exited = new Promise((resolve) => {
      this.process.on("close", (code) => {
        this.#hasExited = true;
        this.#news.emit("news");
        resolve({ code, ...this.#printed });
      });
    });
  }

  /** Both streams, so far. */
  get output(): string {
    return this.#printed.stdout + this.#printed.stderr;
  }

  async prints(expected: string | RegExp): Promise<void> {
    const signal = AbortSignal.timeout(90_000);
    while (typeof expected === "string" ? !this.output.includes(expected) : !expected.test(this.output)) {
      if (this.#hasExited || signal.aborted) throw new Error(`zonda never printed ${expected}, only:\n${this.output}`);
      await once(this.#news, "news", { signal }).catch(() => {});
    }
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Exit> {
    this.process.kill(signal);
    return this.exited;
  }
}

/** A user's folder, with a space in its name, in which `zonda` is run. Disposing of it ends what was started there. */
export class Project implements AsyncDisposable {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  readonly #started: Zonda[] = [];

  private constructor(root: string, env: NodeJS.ProcessEnv) {
    this.root = root;
    const inherited = Object.entries(process.env).filter(([name]) => !/^(ZONDA_|FORCE_COLOR$|NO_COLOR$)/.test(name));
    this.env = { ...Object.fromEntries(inherited), ...env };
  }

  static async create(files: Record<string, string> = {}, env: NodeJS.ProcessEnv = {}): Promise<Project> {
    const project = new Project(await realpath(await mkdtemp(join(tmpdir(), "zonda project-"))), env);
    await symlink(join(CHECKOUT, "node_modules"), project.path("node_modules"), "junction");
    await project.write(files);
    return project;
  }

  path(file: string): string {
    return join(this.root, file);
  }

  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    for (const [file, content] of Object.entries(files)) {
      await mkdir(dirname(this.path(file)), { recursive: true });
      await writeFile(this.path(file), content);
    }
  }

  read(file: string): Promise<string> {
    return readFile(this.path(file), "utf8");
  }

  start(...args: string[]): Zonda {
    const zonda = new Zonda(args, this.root, this.env);
    this.#started.push(zonda);
    return zonda;
  }

  run(...args: string[]): Promise<Exit> {
    return this.start(...args).exited;
  }

  /** Runs it with `--json`, which must leave nothing else on standard output. */
  async json(...args: string[]): Promise<Exit & { json: unknown }> {
    const exit = await this.run(...args, "--json");
    if (exit.stdout === "") throw new Error(`zonda ${args.join(" ")} printed no JSON:\n${exit.stderr}`);
    return { ...exit, json: JSON.parse(exit.stdout) };
  }

  /** A `zonda dev` that is ready, on a free port. */
  async dev(...args: string[]): Promise<Zonda> {
    const dev = this.start("dev", "--port", "0", ...args);
    await dev.prints("Zonda is ready");
    return dev;
  }

  async address(): Promise<Address> {
    return JSON.parse(await this.read(".zonda/dev.json")) as Address;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#started.map((zonda) => zonda.stop("SIGKILL")));
    await rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * The text of a file that exports one DAG, whose builder's body begins on line 2. The body may use `d`, `z`, `fs`,
 * `note(line)`, which adds to the project's ledger.txt, and `await gate(name)`, which waits for a file of that name.
 */
export function dagFile(id: string, body: string, options = "{}"): string {
  return `export default dag(${JSON.stringify(id)}, ${options}, (d) => {
${body}
});
import * as fs from "node:fs";
import { dag } from "zonda";
${options.includes("z.") ? 'import { z } from "zod";' : ""}
const inProject = (name) => new URL("../" + name, import.meta.url);
const note = (line) => fs.appendFileSync(inProject("ledger.txt"), line + "\\n");
async function gate(name) {
  while (!fs.existsSync(inProject(name))) await new Promise((resolve) => setTimeout(resolve, 10));
}
`;
}
