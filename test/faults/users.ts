import assert from "node:assert";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "zonda/client";
import type { Cluster } from "./cluster.ts";
import { instanceOf } from "./ledger.ts";
import { comesTrue } from "./patience.ts";
import { POOL } from "./workload.ts";

type Client = ReturnType<typeof createClient>;

const REQUEST_MS = 5_000;
const GIVE_UP_MS = 180_000;
/** Past this backlog no pipeline is triggered, so that a slow machine still gets to the end. */
const OPEN_PIPELINES = 6;

/** The cluster's users: they trigger runs through the API, and follow them by subscription. */
export class Users implements AsyncDisposable {
  /** Each as `dagId/runId`. */
  readonly acknowledged = new Set<string>();
  /** For each server, the state of every run as its one subscriber has it. */
  readonly lists: Map<string, string>[];
  /** The state and attempt of each instance of a triggered pipeline, as that run's subscriber has it. */
  readonly instances = new Map<string, string>();
  readonly errors: string[] = [];
  readonly #cluster: Cluster;
  readonly #clients: Client[];
  readonly #closing = new AbortController();
  #working: Promise<unknown> = Promise.resolve();
  #isStopped = false;
  #count = 0;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    this.#clients = cluster.urls.map((url) => createClient({ url, token: cluster.token }));
    this.lists = this.#clients.map(() => new Map<string, string>());
    setMaxListeners(0, this.#closing.signal);
  }

  async begin(everyMs: number): Promise<void> {
    for (const [server, list] of this.lists.entries()) {
      await this.#client(server).setPool(POOL.name, POOL.slots);
      this.#inBackground(this.#followList(this.#client(server), list));
    }
    await this.#cluster.deploy();
    const long = this.#cluster.workers.map(({ plan }) => this.#keepTriggering(`long_${plan.name}`, 1, 500));
    const shared = this.#keepTriggering("long_default", 2, 500);
    this.#working = Promise.all([this.#keepTriggering("pipeline", OPEN_PIPELINES, everyMs), shared, ...long]);
  }

  /** Repeats the request under one run id, at the server given or else at each in turn, until it is acknowledged. */
  async trigger(dagId: string, server?: number): Promise<string> {
    let turn = ++this.#count;
    const runId = `run${turn}`;
    const send = async (): Promise<boolean> => {
      if (this.#closing.signal.aborted) return true;
      const triggerRun = { __args: { dagId, runId }, runId: true };
      await this.#client(server ?? turn++).mutate({ triggerRun }, { signal: AbortSignal.timeout(REQUEST_MS) });
      this.acknowledged.add(`${dagId}/${runId}`);
      return true;
    };
    if (!(await comesTrue(send, GIVE_UP_MS))) this.errors.push(`${dagId}/${runId} was never acknowledged`);
    else if (dagId === "pipeline") this.#inBackground(this.#followRun(this.#client(turn), dagId, runId));
    return runId;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#working;
    await this.#client(0).pause("ticker");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isStopped = true;
    this.#closing.abort();
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.#working;
  }

  #client(turn: number): Client {
    return this.#clients[turn % this.#clients.length] ?? assert.fail("There is no server.");
  }

  async #keepTriggering(dagId: string, mostOpen: number, everyMs: number): Promise<void> {
    for (; !this.#isStopped; await sleep(everyMs)) {
      const sql = `SELECT FROM "DagRun" WHERE state IN ('queued', 'running') AND "dagId" = $1`;
      const open = await this.#cluster.read(sql, dagId).catch(() => undefined);
      if (open && open.length < mostOpen) await this.trigger(dagId);
    }
  }

  async #followList(client: Client, list: Map<string, string>): Promise<void> {
    const runListUpdates = { runs: { dagId: true, runId: true, state: true } };
    for await (const update of client.subscribe({ runListUpdates }, { signal: this.#closing.signal })) {
      for (const { dagId, runId, state } of update.runListUpdates.runs) list.set(`${dagId}/${runId}`, state);
    }
  }

  async #followRun(client: Client, dagId: string, runId: string): Promise<void> {
    const taskInstances = { taskId: true, mapIndex: true, state: true, attempt: true };
    const runUpdates = { __args: { dagId, runId }, taskInstances };
    for await (const update of client.subscribe({ runUpdates }, { signal: this.#closing.signal })) {
      for (const { taskId, mapIndex, state, attempt } of update.runUpdates.taskInstances) {
        this.instances.set(instanceOf({ dagId, runId, taskId, index: mapIndex ?? -1 }), `${state} ${attempt}`);
      }
    }
  }

  #inBackground(following: Promise<void>): void {
    following.catch((error: unknown) => {
      if (!this.#closing.signal.aborted) this.errors.push(`A subscription ended with ${String(error)}`);
    });
  }
}
