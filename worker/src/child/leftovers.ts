import { setImmediate } from "node:timers/promises";
import type { Failure } from "@zonda/core/failure";
import type { Locate } from "@zonda/sdk/definition";
import { observe } from "./observe.ts";
import { type OnGroup, type Straggler, Subprocesses } from "./subprocesses.ts";
import { ownSleep } from "./timers.ts";
import { type Finishing, UnawaitedWork } from "./unawaited.ts";

/** How long what is already closing, flushing or exiting may take. */
const LINGER_MS = 250;
const SHARED = [globalThis, console, JSON, Math, Date, Object, Object.prototype, Array.prototype];

/** Finds what a call has left in the process that the next call could notice. */
export class Leftovers {
  readonly #subprocesses: Subprocesses;
  // Before the snapshots, since it replaces setTimeout.
  readonly #work = new UnawaitedWork();
  readonly #settings = settings();
  readonly #builtIns = [snapshotOfEnvironment(), ...[...SHARED, process.stdout, process.stderr].map(snapshot)];
  readonly #hiddenTimers = new Set<object>();
  #ownResources = 0;
  #threads = 0;

  constructor(onGroup: OnGroup) {
    this.#subprocesses = new Subprocesses(onGroup);
    // Node lists no thread among its resources.
    process.on("worker", (thread) => {
      this.#threads++;
      thread.once("exit", () => this.#threads--);
    });
    // Nor a timer that is unref'd. Those of packages and of Node itself only keep house.
    const timer = setTimeout(() => {});
    clearTimeout(timer);
    observe(Reflect.getPrototypeOf(timer) ?? {}, "unref", (self) => {
      if (self instanceof Object && isCalledByBundle()) this.#hiddenTimers.add(self);
    });
  }

  /** For just before the first call. What is alive then is Node's own, or that of a module that NODE_OPTIONS names. */
  noteOwnResources(): void {
    this.#ownResources = process.getActiveResourcesInfo().length;
  }

  /** For when a file's top level has run. What it has begun is no task's work. */
  noteLoaded(): void {
    this.#work.timers.markStanding();
  }

  /**
   * For a call that is `succeeding`, what it did not await ends first, and what can't is a failure. What is left by a
   * load, or by a task that has failed anyway, is only killed.
   */
  async inspect(succeeding?: Finishing): Promise<{ clean: boolean; failure?: Failure }> {
    // A turn of the loop, in which a rejection that nothing handles comes to light.
    await setImmediate();
    let straggler: Straggler | undefined;
    for (let waited = 0; ; waited += 5) {
      if (succeeding && this.#work.isUnderWay(succeeding)) {
        const failure = await this.#work.finish(succeeding);
        if (failure) return { clean: false, failure };
      }
      straggler = this.#subprocesses.straggler();
      if (waited >= LINGER_MS || !(straggler || this.#isWindingDown())) break;
      await ownSleep(5);
    }
    if (succeeding) this.#work.tellOfDropped(succeeding);
    if (straggler) return { clean: false, failure: succeeding && leftBehind(straggler, succeeding.locate) };
    const clean =
      this.#threads === 0 &&
      this.#subprocesses.areAccountedFor &&
      process.getActiveResourcesInfo().length <= this.#ownResources &&
      [...this.#hiddenTimers].every((timer) => Reflect.get(timer, "_destroyed")) &&
      this.#builtIns.every((isIntact) => isIntact()) &&
      settings() === this.#settings;
    this.#subprocesses.forget();
    this.#work.timers.forget();
    this.#hiddenTimers.clear();
    return { clean };
  }

  #isWindingDown(): boolean {
    return process.getActiveResourcesInfo().filter((kind) => kind !== "Timeout").length > this.#ownResources;
  }
}

function leftBehind({ command, stack }: Straggler, locate: Locate): Failure {
  const message = `It ended while a process that it started (${command}) was still running. That process was killed: wait for it, or end it, before returning.`;
  return { name: "ProcessLeftBehind", message, source: locate(stack) };
}

function settings(): string {
  const { stdout, stderr } = process;
  return JSON.stringify([process.cwd(), Object.keys(Object.prototype), stdout.writable, stderr.writable]);
}

function snapshotOfEnvironment(): () => boolean {
  const variables = Object.entries(process.env);
  const count = Reflect.ownKeys(process.env).length;
  return () => {
    const { env } = process;
    return Reflect.ownKeys(env).length === count && variables.every(([name, value]) => env[name] === value);
  };
}

/** Gives a test of whether an object still has the functions that it has now. */
function snapshot(owner: object): () => boolean {
  const functions = Object.entries(Object.getOwnPropertyDescriptors(owner))
    .map(([name, { value }]): [string, unknown] => [name, value])
    .filter(([, value]) => typeof value === "function");
  functions.push(["write", Reflect.get(owner, "write")]);
  return () => functions.every(([name, value]) => Reflect.get(owner, name) === value);
}

function isCalledByBundle(): boolean {
  const frames = new Error().stack?.split("\n").slice(1) ?? [];
  // Zonda's own frames are URLs, and a bundle's are paths.
  const caller = frames.find((frame) => !frame.includes(new URL(".", import.meta.url).href));
  return caller !== undefined && !/node:|node_modules|file:/.test(caller);
}
