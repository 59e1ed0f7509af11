import { setTimeout as sleep } from "node:timers/promises";

const CALLERS = 2;
const PAUSE_MS = 100;

/** Callers behind a load balancer. None tries a request again, so every failure shows. */
export class SteadyTriggers implements AsyncDisposable {
  readonly accepted: string[] = [];
  readonly failures: string[] = [];
  readonly #token: string;
  readonly #inFlight = new Set<Promise<void>>();
  #callers: Promise<void>[] = [];
  #servers: string[] = [];
  #sent = 0;

  constructor(token: string) {
    this.#token = token;
  }

  /** Resolves once no request is on its way to any other server. */
  async sendTo(...servers: string[]): Promise<void> {
    this.#servers = servers;
    await Promise.all(this.#inFlight);
  }

  start(dagId: string): void {
    this.#callers = Array.from({ length: CALLERS }, async () => {
      while (this.#servers.length > 0) {
        const request = this.trigger(dagId, `run-${this.#sent++}`);
        this.#inFlight.add(request);
        await request;
        this.#inFlight.delete(request);
        await sleep(PAUSE_MS);
      }
    });
  }

  async trigger(dagId: string, runId: string): Promise<void> {
    const query = `mutation { triggerRun(dagId: "${dagId}", runId: "${runId}") { runId } }`;
    const answer = await fetch(`${this.#servers[this.#sent % this.#servers.length]}/graphql`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json" },
      body: JSON.stringify({ query }),
    }).then((response) => response.text(), String);
    if (answer === JSON.stringify({ data: { triggerRun: { runId } } })) this.accepted.push(runId);
    else this.failures.push(answer);
  }

  async stop(): Promise<void> {
    this.#servers = [];
    await Promise.all(this.#callers);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}
