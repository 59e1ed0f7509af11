import type { IncomingMessage, RequestListener } from "node:http";
import type { Gateway } from "@zonda/engine/access";
import type { Health } from "@zonda/engine/telemetry";
import { signIn } from "../transport/bearer.ts";

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

/** Answers probes, which get a status and nothing else, and scrapes, which need a token. */
export class Monitor {
  readonly #gateway: Gateway;
  readonly #health: Health;
  #isDraining = false;

  constructor(gateway: Gateway, process: "server" | "worker") {
    this.#gateway = gateway;
    this.#health = gateway.watchHealth(process);
  }

  /** From now on the process is alive, and not ready. */
  drain(): void {
    this.#isDraining = true;
  }

  stop(): void {
    this.#health.stop();
  }

  inFrontOf(next: RequestListener): RequestListener {
    return (request, response) => {
      const answer = this.#answer(request);
      if (!answer) return next(request, response);
      void answer
        .catch((error: unknown): Answer => {
          this.#gateway.log.warn({ err: error }, "Metrics could not be read.");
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

  async #isReady(): Promise<boolean> {
    return !this.#isDraining && this.#health.reachesDatabase();
  }

  async #scrape(authorization: string | undefined): Promise<Answer> {
    const session = await signIn(this.#gateway, authorization);
    if (session) {
      const { contentType, text } = await this.#health.readMetrics(session);
      return { status: 200, headers: { "content-type": contentType }, body: text };
    }
    const body = 'The token is missing or wrong. Send "Authorization: Bearer <token>".\n';
    return { status: 401, headers: { "www-authenticate": "Bearer", "content-type": "text/plain" }, body };
  }
}
