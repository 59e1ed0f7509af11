import { setTimeout as sleep } from "node:timers/promises";
import { authorize, type Session } from "../access/session.ts";
import type { Engine } from "../engine.ts";
import { type Metrics, startMetrics } from "./metrics.ts";

const DATABASE_TIMEOUT_MS = 2_000;

/** What probes and scrapes ask of one process. */
export class Health {
  readonly #engine: Engine;
  readonly #metrics: Metrics;
  #ping: Promise<boolean> | undefined;

  constructor(engine: Engine, process: "server" | "worker") {
    this.#engine = engine;
    this.#metrics = startMetrics(engine, process);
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

  async readMetrics(session: Session): Promise<{ contentType: string; text: string }> {
    authorize(session, "metrics");
    return { contentType: this.#metrics.contentType, text: await this.#metrics.text() };
  }

  stop(): void {
    this.#metrics.stop();
  }
}
