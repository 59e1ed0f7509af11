import assert from "node:assert";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type CallOptions, type Client, ClientError, createClient } from "zonda/client";
import type { Cluster } from "./cluster.ts";
import { instanceOf, runOf } from "./ledger.ts";
import { comesTrue } from "./patience.ts";

const REQUEST_MS = 5_000;
const GIVE_UP_MS = 180_000;

interface RunName {
  dagId: string;
  runId: string;
}

/** One sending of a mutation. If it was not acknowledged, it may or may not have been carried out. */
export interface Request extends RunName {
  action: string;
  /** The tasks that it is to change. */
  tasks?: string[];
  /** Whatever else its part's checks need. */
  detail?: string;
  sentAt: number;
  acknowledgedAt?: number;
}

/** What users do for one part of the load. */
export interface Routine {
  /** The slots of each pool that it uses. */
  pools?: Record<string, number>;
  /** Of those that have one. */
  rates?: Record<string, string>;
  /** What they do, until they are stopped. */
  act?(users: Users): Promise<unknown>;
  /** What they do once the faults are over. */
  finish?(users: Users, calmAt: number): Promise<unknown>;
}

/** The cluster's users. They act through the API as the parts of the load say, and follow runs by subscription. */
export class Users implements AsyncDisposable {
  readonly cluster: Cluster;
  readonly requests: Request[] = [];
  /** For each server, the state of every run as its one subscriber has it. */
  readonly lists: Map<string, string>[];
  /** The runs that have a subscriber, each as `dagId/runId`. */
  readonly followed = new Set<string>();
  /** The state and attempt of each of their instances, as the subscriber has it. */
  readonly instances = new Map<string, string>();
  readonly errors: string[] = [];
  readonly #clients: Client[];
  readonly #stopping = new AbortController();
  readonly #closing = new AbortController();
  #working: Promise<unknown> = Promise.resolve();
  #load: Routine[] = [];
  #everyMs = 0;
  #runs = 0;
  #turn = 0;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.#clients = cluster.urls.map((url) => createClient({ url, token: cluster.token }));
    this.lists = this.#clients.map(() => new Map<string, string>());
    setMaxListeners(0, this.#stopping.signal, this.#closing.signal);
  }

  /** The runs whose triggers were acknowledged, each as `dagId/runId`. */
  get acknowledged(): Set<string> {
    return new Set(this.requests.filter((sent) => sent.action === "trigger" && sent.acknowledgedAt).map(runOf));
  }

  async begin(everyMs: number, load: Routine[]): Promise<void> {
    this.#everyMs = everyMs;
    this.#load = load;
    for (const { pools = {}, rates } of load) {
      for (const [name, slots] of Object.entries(pools))
        await this.#client().setPool(name, slots, { rate: rates?.[name] });
    }
    for (const [server, list] of this.lists.entries()) this.#inBackground(this.#followList(this.#client(server), list));
    await this.cluster.deploy();
    this.#working = Promise.all(load.map(async (part) => part.act?.(this)));
  }

  /** Lets each action that has begun come to its end, and then does what the parts have left for last. */
  async stop(): Promise<void> {
    const calmAt = Date.now();
    this.#stopping.abort();
    await this.#working;
    await Promise.all(this.#load.map(async (part) => part.finish?.(this, calmAt)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stopping.abort();
    this.#closing.abort();
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.#working;
  }

  /** Until the users are stopped, with a pause after each turn. */
  async repeat(action: (turn: number) => Promise<unknown>, pauseMs = this.#everyMs): Promise<void> {
    const { signal } = this.#stopping;
    for (let turn = 0; !signal.aborted; turn++) {
      await action(turn);
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  }

  keepOpen(dagId: string, runs: number): Promise<void> {
    return this.repeat(async () => (await this.hasRoom(dagId, runs)) && this.trigger(dagId), 500);
  }

  async hasRoom(dagId: string, mostOpen: number): Promise<boolean> {
    const sql = `SELECT FROM "DagRun" WHERE state IN ('queued', 'running') AND "dagId" = $1`;
    return this.cluster.read(sql, dagId).then(
      (open) => open.length < mostOpen,
      () => false,
    );
  }

  /** Repeats a mutation, at the server given or else at each in turn, until it is acknowledged or is a conflict. */
  async send(
    about: Omit<Request, "sentAt">,
    mutate: (client: Client, options: CallOptions) => Promise<unknown>,
    server?: number,
  ): Promise<void> {
    let refusal: unknown;
    const isAnswered = async (): Promise<boolean> => {
      if (this.#closing.signal.aborted) return true;
      const request: Request = { ...about, sentAt: Date.now() };
      this.requests.push(request);
      try {
        await mutate(this.#client(server), { signal: AbortSignal.timeout(REQUEST_MS) });
        request.acknowledgedAt = Date.now();
        return true;
      } catch (error) {
        refusal = error;
        // Only a cancel can come too late.
        return about.action === "cancel" && error instanceof ClientError && error.code === "CONFLICT";
      }
    };
    if (await comesTrue(isAnswered, GIVE_UP_MS)) return;
    this.errors.push(`The ${about.action} of ${runOf(about)} was never acknowledged: ${String(refusal)}`);
  }

  async trigger(dagId: string, server?: number): Promise<RunName> {
    const run = { dagId, runId: `run${++this.#runs}` };
    const triggerRun = { __args: run, runId: true };
    await this.send({ action: "trigger", ...run }, (client, options) => client.mutate({ triggerRun }, options), server);
    return run;
  }

  cancel(run: RunName): Promise<void> {
    const cancelRun = { __args: run, runId: true };
    return this.send({ action: "cancel", ...run }, (client, options) => client.mutate({ cancelRun }, options));
  }

  follow(run: RunName): void {
    this.followed.add(runOf(run));
    this.#inBackground(this.#followRun(this.#client(), run));
  }

  /** Until the task has begun an attempt, or its run has ended without one. */
  awaitStart({ dagId, runId }: RunName, taskId: string): Promise<void> {
    const sql = `SELECT FROM "DagRun" WHERE "dagId" = $1 AND "runId" = $2 AND "endedAt" IS NULL
      AND NOT EXISTS (SELECT FROM "Attempt" WHERE "runKey" = key AND "taskId" = $3)`;
    return this.awaitNone(sql, dagId, runId, taskId);
  }

  awaitEnd({ dagId, runId }: RunName): Promise<void> {
    const sql = `SELECT FROM "DagRun" WHERE "dagId" = $1 AND "runId" = $2 AND "endedAt" IS NULL`;
    return this.awaitNone(sql, dagId, runId);
  }

  /** Until a query has no rows. */
  async awaitNone(sql: string, ...values: unknown[]): Promise<void> {
    const isOver = async (): Promise<boolean> =>
      this.#closing.signal.aborted || (await this.cluster.read(sql, ...values)).length === 0;
    if (!(await comesTrue(isOver, GIVE_UP_MS))) this.errors.push(`This kept its rows: ${sql} (${values.join(", ")})`);
  }

  #client(server = this.#turn++): Client {
    return this.#clients[server % this.#clients.length] ?? assert.fail("There is no server.");
  }

  async #followList(client: Client, list: Map<string, string>): Promise<void> {
    const runListUpdates = { runs: { dagId: true, runId: true, state: true } };
    for await (const update of client.subscribe({ runListUpdates }, { signal: this.#closing.signal })) {
      for (const run of update.runListUpdates.runs) list.set(runOf(run), run.state);
    }
  }

  async #followRun(client: Client, run: RunName): Promise<void> {
    const taskInstances = { taskId: true, mapIndex: true, state: true, attempt: true };
    const runUpdates = { __args: run, taskInstances };
    for await (const update of client.subscribe({ runUpdates }, { signal: this.#closing.signal })) {
      for (const { taskId, mapIndex, state, attempt } of update.runUpdates.taskInstances) {
        this.instances.set(instanceOf({ ...run, taskId, index: mapIndex ?? -1 }), `${state} ${attempt}`);
      }
    }
  }

  #inBackground(following: Promise<void>): void {
    following.catch((error: unknown) => {
      if (!this.#closing.signal.aborted) this.errors.push(`A subscription ended with ${String(error)}`);
    });
  }
}
