import { Masker } from "@zonda/core/masking/masker";
import { failed, type Program, type Request, type Result } from "../child/protocol.ts";
import { type CallOptions, deathBy, RunnerCall, stoppedBy } from "./runner-call.ts";
import { RunnerProcess } from "./runner-process.ts";

// Node cannot unload a module, so a runner that has been given this much is replaced.
const MAX_PROGRAMS = 250;
const MAX_CODE_CHARS = 16 * 1024 * 1024;
// Nor can its secrets be forgotten.
const MAX_SPELLINGS = 20_000;

/** A child process that makes one call at a time, for as long as each leaves it clean. */
export class Runner {
  /** Resolves once the process is gone. */
  readonly ended: Promise<void>;
  /** Of the secrets of its environment and of every Variable and Connection that it has been given, since a module may keep one from call to call. */
  readonly masker = new Masker();
  readonly #process: Promise<RunnerProcess>;
  /** Resolves when it can take a call, or has died without getting that far. */
  readonly #started: Promise<void>;
  readonly #programs = new Map<string, Program>();
  #programsSent = 0;
  #codeChars = 0;
  #call: RunnerCall | undefined;
  #isSpent = false;
  #isReady = false;
  #startUpText = "";

  /** `secrets` are those that `env` holds. */
  constructor(env: NodeJS.ProcessEnv, secrets: readonly string[]) {
    this.masker.add(secrets);
    let onReady = (): void => {};
    const ready = new Promise<void>((resolve) => {
      onReady = resolve;
    });
    this.#process = RunnerProcess.start(env, {
      message: (message) => {
        if (message.type !== "ready") return this.#call?.message(message);
        this.#isReady = true;
        onReady();
      },
      text: (text) => {
        if (this.#call) this.#call.text(text);
        else if (this.#programsSent === 0) this.#startUpText += text;
        // Whatever prints between calls would print into the next one's log too.
        else void this.retire();
      },
      endOfOutput: () => this.#call?.endOfOutput(),
    });
    this.ended = this.#follow();
    this.#started = Promise.race([ready, this.ended]);
  }

  get isUsable(): boolean {
    return !this.#isSpent;
  }

  get isUnused(): boolean {
    return this.#programsSent === 0;
  }

  has({ root, bundle }: Program): boolean {
    return this.#programs.get(bundle.hash)?.root === root;
  }

  /** Never rejects. If the runner is not usable afterwards, it has exited. */
  async call(request: Request, program: Program, options: CallOptions): Promise<Result> {
    if (!this.#isReady) await this.#started;
    if (options.signal.aborted) return failed(stoppedBy(options.signal));
    const process = await this.#process.catch(() => undefined);
    if (!process || this.#isSpent) {
      return failed({
        name: "RunnerError",
        message: `No process could be started for it. ${this.#startUpText}`.trim(),
      });
    }

    const isNew = request.type === "describe" || !this.has(program);
    if (isNew) this.#remember(program);
    process.send({ type: "call", request, hash: program.bundle.hash, program: isNew ? program : undefined });
    options.onSent?.();
    const result = await new Promise<Result>((resolve) => {
      this.#call = new RunnerCall(process, program, options, (result, clean) => {
        this.#call = undefined;
        if (clean) process.releaseOtherGroups();
        resolve(result);
      });
    });
    const isFull = this.#programsSent >= MAX_PROGRAMS || this.#codeChars >= MAX_CODE_CHARS;
    if (isFull || this.masker.size >= MAX_SPELLINGS) await this.retire();
    return result;
  }

  async retire(): Promise<void> {
    this.#isSpent = true;
    (await this.#process.catch(() => undefined))?.kill();
    await this.ended;
  }

  #remember(program: Program): void {
    this.#programs.set(program.bundle.hash, program);
    this.#programsSent++;
    this.#codeChars += program.bundle.code.length;
  }

  async #follow(): Promise<void> {
    try {
      const exit = await (await this.#process).ended;
      this.#startUpText = `${deathBy(exit, this.#startUpText).message}\n${this.#startUpText}`;
      this.#call?.exited(exit);
    } catch (error) {
      this.#startUpText = String(error);
    }
    this.#isSpent = true;
  }
}
