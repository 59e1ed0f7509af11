import { secretsOfEnvironment } from "@zonda/core/masking/sensitive";
import { Runner } from "./runner.ts";
import { runnerEnvironment } from "./runner-process.ts";

export interface FleetOptions {
  env: NodeJS.ProcessEnv;
  idleMs: number;
  /** Called when a runner has been retired for being idle. */
  onExpired?(): void;
}

/** All the runners of one owner, and which of them are idle. */
export class Fleet {
  readonly #options: FleetOptions;
  readonly #env: NodeJS.ProcessEnv;
  readonly #secrets: string[];
  readonly #all = new Set<Runner>();
  /** In the order in which they came to rest, each with the timer that retires it. */
  readonly #idle = new Map<Runner, NodeJS.Timeout | undefined>();

  constructor(options: FleetOptions) {
    this.#options = options;
    this.#env = runnerEnvironment(options.env);
    this.#secrets = secretsOfEnvironment(this.#env);
  }

  /** The latest that suits, so that those beyond the need stay idle and are retired. */
  takeIdle(suits: (runner: Runner) => boolean = () => true): Runner | undefined {
    const runner = [...this.#idle.keys()].findLast((each) => each.isUsable && suits(each));
    if (runner) this.#wake(runner);
    return runner;
  }

  start(): Runner {
    const runner = new Runner(this.#env, this.#secrets);
    this.#all.add(runner);
    void runner.ended.then(() => {
      this.#wake(runner);
      this.#all.delete(runner);
    });
    return runner;
  }

  /** Starts a runner that waits for its first call however long that takes, unless one is idle already. */
  keepOneReady(): void {
    if (this.#idle.size === 0) this.#idle.set(this.start(), undefined);
  }

  giveBack(runner: Runner): void {
    if (!runner.isUsable) return;
    const expire = (): void => {
      this.#retire(runner);
      this.#options.onExpired?.();
    };
    this.#idle.set(runner, setTimeout(expire, this.#options.idleMs).unref());
  }

  retireIdle(): void {
    for (const runner of this.#idle.keys()) this.#retire(runner);
  }

  async retireAll(): Promise<void> {
    await Promise.all(Array.from(this.#all, (runner) => runner.retire()));
  }

  #retire(runner: Runner): void {
    this.#wake(runner);
    void runner.retire();
  }

  #wake(runner: Runner): void {
    clearTimeout(this.#idle.get(runner));
    this.#idle.delete(runner);
  }
}
