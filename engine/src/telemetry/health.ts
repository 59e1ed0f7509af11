import { setTimeout as sleep } from "node:timers/promises";
import { Registry } from "prom-client";
import { authorize, type Session } from "../access/session.ts";
import type { Engine } from "../engine.ts";
import { countMilestones } from "./process-metrics.ts";
import { storedMetrics } from "./stored-metrics.ts";

const DATABASE_TIMEOUT_MS = 2_000;
/** However many ask for metrics, the database is read at most this often. */
const FRESH_MS = 1_000;

/** What probes and scrapes ask of one process. */
export class Health {
  readonly #engine: Engine;
  readonly #process: "server" | "worker";
  readonly #own = new Registry();
  readonly #observer = countMilestones(this.#own);
  #stored: Promise<Registry> | undefined;
  #ping: Promise<boolean> | undefined;

  constructor(engine: Engine, process: "server" | "worker") {
    this.#engine = engine;
    this.#process = process;
    engine.runs.observers.add(this.#observer);
  }

  /** Probes have no token, so they share one query and can't take the pool's clients. */
  reachesDatabase(): Promise<boolean> {
    this.#ping ??= Promise.race([
      this.#engine.prisma.$queryRaw`SELECT 1`.then(
        () => true,
        () => false,
      ),
      sleep(DATABASE_TIMEOUT_MS, false, { ref: false }),
    ]).finally(() => {
      this.#ping = undefined;
    });
    return this.#ping;
  }

  /** A worker gives only what it has counted itself. A server adds the state of the whole installation. */
  async readMetrics(session: Session): Promise<{ contentType: string; text: string }> {
    authorize(session, "metrics");
    const registry = this.#process === "worker" ? this.#own : Registry.merge([await this.#readStored(), this.#own]);
    return { contentType: this.#own.contentType, text: await registry.metrics() };
  }

  stop(): void {
    this.#engine.runs.observers.delete(this.#observer);
  }

  #readStored(): Promise<Registry> {
    this.#stored ??= storedMetrics(this.#engine).finally(() => {
      setTimeout(() => (this.#stored = undefined), FRESH_MS).unref();
    });
    return this.#stored;
  }
}
