import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { FaultyProxy } from "./proxy.ts";

export interface MemberPlan {
  name: string;
  args: string[];
  folder: string;
  env: NodeJS.ProcessEnv;
  database: FaultyProxy;
  redis?: FaultyProxy;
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

  /** Resolves once the process is gone. */
  async end(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const ending = this.#process;
    this.#isReady = false;
    if (!ending?.kill(signal)) return;
    const overdue = setTimeout(() => {
      this.mishaps.push(`${this.plan.name} did not end after ${signal}`);
      ending.kill("SIGKILL");
    }, END_WITHIN_MS);
    await once(ending, "exit");
    clearTimeout(overdue);
  }

  async freeze(ms: number): Promise<void> {
    const frozen = this.#process;
    frozen?.kill("SIGSTOP");
    await sleep(ms);
    frozen?.kill("SIGCONT");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isRetired = true;
    await this.end("SIGKILL");
    await this.#supervising;
    process.off("exit", this.#killNow);
  }

  async #supervise(): Promise<void> {
    const { name, args, folder, env } = this.plan;
    while (!this.#isRetired) {
      const child = spawn(process.execPath, args, { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
      this.#process = child;
      this.pids.push(child.pid ?? 0);
      const read = (text: Buffer): void => {
        appendFileSync(join(folder, `${name}.log`), text);
        if (READY.test(text.toString())) this.#isReady = true;
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      await once(child, "exit");
      child.stdout.destroy();
      child.stderr.destroy();
      if (this.#isReady && !child.killed)
        this.mishaps.push(`${name} ended by itself, with ${child.exitCode ?? child.signalCode}`);
      this.#isReady = false;
      this.#process = undefined;
      await sleep(RESTART_AFTER_MS);
    }
  }
}
