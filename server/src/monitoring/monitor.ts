import type { IncomingMessage, RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "@zonda/engine/engine";
import { type Metrics, startMetrics } from "@zonda/engine/telemetry/metrics";
import { type Authenticate, callerOf } from "../access.ts";

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

const DATABASE_PATIENCE_MS = 2_000;

/** Answers probes, which get a status and nothing else, and scrapes, which need a token. */
export class Monitor {
  readonly #engine: Engine;
  readonly #authenticate: Authenticate;
  readonly #metrics: Metrics;
  #asking: Promise<boolean> | undefined;
  #isDraining = false;

  constructor(engine: Engine, authenticate: Authenticate, role: "server" | "worker") {
    this.#engine = engine;
    this.#authenticate = authenticate;
    this.#metrics = startMetrics(engine, role);
  }

  /** From now on the process is alive, and not ready. */
  drain(): void {
    this.#isDraining = true;
  }

  stop(): void {
    this.#metrics.stop();
  }

  inFrontOf(next: RequestListener): RequestListener {
    return (request, response) => {
      const answer = this.#answer(request);
      if (!answer) return next(request, response);
      void answer
        .catch((error: unknown): Answer => {
          this.#engine.log.warn({ err: error }, "Metrics could not be read.");
          return { status: 503 };
        })
        .then(({ status, headers, body }) =>
          response.writeHead(status, { "cache-control": "no-store", ...headers }).end(body),
        );
    };
  }

  #answer({ method, url = "", headers }: IncomingMessage): Promise<Answer> | undefined {
    if (method !== "GET" && method !== "HEAD") return undefined;
    const [path] = url.split("?", 1);
    if (path === "/health/live") return Promise.resolve({ status: 200 });
    if (path === "/health/ready") return this.#isReady().then((isReady) => ({ status: isReady ? 200 : 503 }));
    return path === "/metrics" ? this.#scrape(headers.authorization) : undefined;
  }

  /** Probes share one query, so that strangers can't take the pool's clients. */
  async #isReady(): Promise<boolean> {
    if (this.#isDraining) return false;
    this.#asking ??= this.#askDatabase();
    return this.#asking;
  }

  #askDatabase(): Promise<boolean> {
    const answered = this.#engine.prisma.$queryRaw`SELECT 1`.then(
      () => true,
      () => false,
    );
    const inTime = Promise.race([answered, sleep(DATABASE_PATIENCE_MS, false, { ref: false })]);
    return inTime.finally(() => {
      this.#asking = undefined;
    });
  }

  async #scrape(authorization: string | undefined): Promise<Answer> {
    if (await callerOf(authorization, this.#authenticate)) {
      return { status: 200, headers: { "content-type": this.#metrics.contentType }, body: await this.#metrics.text() };
    }
    const body = 'The token is missing or wrong. Send "Authorization: Bearer <token>".\n';
    return { status: 401, headers: { "www-authenticate": "Bearer", "content-type": "text/plain" }, body };
  }
}
