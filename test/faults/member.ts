import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SmallDisk } from "./disk.ts";
import type { Host } from "./network.ts";
import type { FaultyProxy } from "./proxy.ts";

export interface MemberPlan {
  name: string;
  args: string[];
  folder: string;
  env: NodeJS.ProcessEnv;
  database: FaultyProxy;
  redis?: FaultyProxy;
  /** Where it runs, if not beside the suite. */
  host?: Host;
  /** A disk for its standard output. A full one may lose the line that says it is ready, so `healthUrl` is asked. */
  output?: { disk: SmallDisk; healthUrl: string };
  /** The disk of its TMPDIR. */
  temporary?: SmallDisk;
}

const READY = /is ready/;
const END_WITHIN_MS = 120_000;
const RESTART_AFTER_MS = 300;

/** A server or a worker. Whenever its process ends another is started, as a supervisor would. */
export class Member implements AsyncDisposable {
  readonly plan: MemberPlan;
  /** Of every process that it has been. */
  readonly pids: number[] = [];
  /** Each time that it ended unasked after it was ready, or did not end when asked. */
  readonly mishaps: string[] = [];
  readonly #supervising: Promise<void>;
  readonly #killNow = (): void => void this.#process?.kill("SIGKILL");
  #process: ChildProcess | undefined;
  #isReady = false;
  #isRetired = false;

  constructor(plan: MemberPlan) {
    this.plan = plan;
    process.once("exit", this.#killNow);
    this.#supervising = this.#supervise();
  }

  get pid(): number | undefined {
    return this.#process?.pid;
  }

  get isReady(): boolean {
    return this.#isReady;
  }

  /** Resolves once the process is gone. False if there was none, or for SIGTERM none that was ready and not ending. */
  async end(signal: "SIGKILL" | "SIGTERM"): Promise<boolean> {
    const ending = this.#process;
    if (signal === "SIGTERM" && !this.#isReady) return false;
    this.#isReady = false;
    if (!ending?.kill(signal)) return false;
    const overdue = setTimeout(() => {
      this.mishaps.push(`${this.plan.name} did not end after ${signal}`);
      ending.kill("SIGKILL");
    }, END_WITHIN_MS);
    await once(ending, "exit");
    clearTimeout(overdue);
    return true;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isRetired = true;
    await this.end("SIGKILL");
    await this.#supervising;
    process.off("exit", this.#killNow);
  }

  async #supervise(): Promise<void> {
    const { name, args, folder, env, host, output } = this.plan;
    const [program = "", ...rest] = [...(host?.prefix ?? []), process.execPath, ...args];
    while (!this.#isRetired) {
      const file = output && openSync(output.disk.file, "a");
      const child = spawn(program, rest, { cwd: folder, env, stdio: ["ignore", file ?? "pipe", "pipe"] });
      if (file !== undefined) closeSync(file);
      this.#process = child;
      if (output) void this.#awaitHealth(child, output.healthUrl);
      this.pids.push(child.pid ?? 0);
      const read = (text: Buffer): void => {
        appendFileSync(join(folder, `${name}.log`), text);
        if (READY.test(text.toString()) && !child.killed) this.#isReady = true;
      };
      child.stdout?.on("data", read);
      child.stderr?.on("data", read);
      await once(child, "exit");
      child.stdout?.destroy();
      child.stderr?.destroy();
      if (this.#isReady && !child.killed)
        this.mishaps.push(`${name} ended by itself, with ${child.exitCode ?? child.signalCode}`);
      this.#isReady = false;
      this.#process = undefined;
      await sleep(RESTART_AFTER_MS);
    }
  }

  async #awaitHealth(child: ChildProcess, url: string): Promise<void> {
    const isCurrent = (): boolean => this.#process === child && !child.killed;
    for (; isCurrent() && !this.#isReady; await sleep(250)) {
      const response = await fetch(url, { signal: AbortSignal.timeout(3_000) }).catch(() => undefined);
      await response?.body?.cancel().catch(() => {});
      if (response?.ok && isCurrent()) this.#isReady = true;
    }
  }
}
