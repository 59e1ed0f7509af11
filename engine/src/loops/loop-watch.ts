import type { Engine } from "../engine.ts";
import { messageOf } from "../telemetry/problems.ts";

/** A pass may wait for locks, and for whoever takes its alerts. */
const STUCK_AFTER_LEASES = 3;

/** Makes a problem of a loop that has failed at every try for a whole lease, or whose pass does not end. */
export class LoopWatch {
  readonly #engine: Engine;
  readonly #name: string;
  #failingSince: number | undefined;
  #beganInOutage = false;

  constructor(engine: Engine, name: string) {
    this.#engine = engine;
    this.#name = name;
  }

  /** For the length of a pass. */
  timePass(): Disposable {
    this.#beganInOutage = this.#engine.problems.get("database") !== undefined;
    const afterMs = STUCK_AFTER_LEASES * this.#engine.timing.leaseMs;
    const timer = setInterval(() => {
      const detail = `One pass has taken over ${afterMs / 1_000} s. It may be waiting for a lock in the database.`;
      void this.#isDatabaseAtFault().then((isAtFault) => {
        if (!isAtFault && isUnderWay) this.#begin("is stuck", detail);
      });
    }, afterMs).unref();
    let isUnderWay = true;
    return {
      [Symbol.dispose]() {
        isUnderWay = false;
        clearInterval(timer);
      },
    };
  }

  worked(): void {
    this.#failingSince = undefined;
    this.#engine.problems.end(`loop ${this.#name}`, `The background loop "${this.#name}" works again.`);
  }

  async failed(error: unknown): Promise<void> {
    const { log, timing } = this.#engine;
    // One cause is told once, and not by each of a dozen loops.
    if (this.#beganInOutage || (await this.#isDatabaseAtFault())) return void (this.#failingSince = undefined);
    const level = this.#failingSince === undefined ? "warn" : "debug";
    log[level]({ err: error, loop: this.#name }, "A background loop failed, and will try again.");
    this.#failingSince ??= performance.now();
    if (performance.now() - this.#failingSince >= timing.leaseMs) this.#begin("keeps failing", messageOf(error));
  }

  async #isDatabaseAtFault(): Promise<boolean> {
    const { problems, databaseCheck } = this.#engine;
    if (!problems.get("database")) await databaseCheck.run();
    return problems.get("database") !== undefined;
  }

  #begin(how: string, detail: string): void {
    const summary = `The background loop "${this.#name}" ${how}.`;
    this.#engine.problems.begin(`loop ${this.#name}`, { kind: "loop", summary, detail });
  }
}
