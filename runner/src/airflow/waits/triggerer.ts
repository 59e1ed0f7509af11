import { LIMITS } from "@zonda/core/limits";
import { Withdrawn } from "@zonda/core/runs";
import type { AirflowPython, Json, JsonObject } from "../python/index.ts";
import type { TriggerPause } from "./pause.ts";

/** Airflow gives `on_kill` 30 s. A trigger that is only moving has no more to do than `cleanup`. */
const GRACE_MS = { withdrawn: 35_000, moving: 5_000 };

export type Ending =
  | { type: "event"; kwargs: Json }
  | { type: "ends"; state: "success" | "failed" | "skipped"; mayRetry: boolean }
  | { type: "failed"; traceback: string[] }
  | { type: "stopped" };

export interface TriggerHost {
  python: Pick<AirflowPython, "call">;
  folder: string;
  signal: AbortSignal;
  onText?(this: void, text: string): void;
  onSent?(this: void): void;
  answer(this: void, message: JsonObject): Promise<Json | undefined>;
}

type Lost = { type: "lost"; reason: string; wasAlone: boolean };

const processes = new WeakMap<TriggerHost["python"], Map<string, Triggerer>>();
let lastId = 0;

/**
 * Runs a trigger in the process that its folder's triggers share. If that dies they start again, in twice as many
 * processes each time, so that one which kills its process ends up alone, and fails alone.
 */
export async function watchTrigger(pause: TriggerPause, host: TriggerHost): Promise<Ending> {
  const id = ++lastId;
  const shared = processes.get(host.python) ?? new Map<string, Triggerer>();
  processes.set(host.python, shared);
  for (let [losses, lossesAlone] = [0, 0]; !host.signal.aborted; losses++) {
    const key = `${losses} ${id % 2 ** losses} ${host.folder}`;
    const triggerer = shared.get(key) ?? new Triggerer(host, () => shared.delete(key));
    shared.set(key, triggerer);
    const ending = await triggerer.run(id, pause, host);
    if (ending.type !== "lost") return ending;
    if (host.signal.aborted) break;
    if (ending.wasAlone && ++lossesAlone > LIMITS.repeats) return { type: "failed", traceback: [ending.reason] };
    host.onText?.(`[zonda] The trigger's process ended, so the trigger starts again. ${ending.reason}\n`);
  }
  return { type: "stopped" };
}

/** One process of zonda_airflow/calls/triggers.py. It ends with its last trigger. */
class Triggerer {
  readonly #running = new Map<Json | undefined, { host: TriggerHost; end(ending: Ending | Lost): void }>();
  readonly #orders: JsonObject[] = [];
  readonly #stop = new AbortController();
  readonly #onClosing: () => void;
  #wake: (() => void) | undefined;

  constructor({ python, folder }: TriggerHost, onClosing: () => void) {
    this.#onClosing = onClosing;
    const options = { signal: this.#stop.signal, answer: (message: JsonObject) => this.#answer(message) };
    void python.call({ name: "triggers", folder, input: null }, options).then((result) => {
      this.#close();
      const reason = result.type === "failure" ? result.failure.message : "It returned.";
      const wasAlone = this.#running.size === 1;
      for (const trigger of this.#running.values()) trigger.end({ type: "lost", reason, wasAlone });
    });
  }

  /** Resolves only once the trigger is no longer running, so that there is never a second copy of it. */
  async run(id: number, pause: TriggerPause, host: TriggerHost): Promise<Ending | Lost> {
    const { signal } = host;
    let overdue: NodeJS.Timeout | undefined;
    const stop = (): void => {
      const isWithdrawn = signal.reason instanceof Withdrawn;
      this.#order({ type: "stop", id, isWithdrawn });
      overdue = setTimeout(() => this.#close(), isWithdrawn ? GRACE_MS.withdrawn : GRACE_MS.moving);
    };
    signal.addEventListener("abort", stop);
    this.#order({ ...pause, type: "start", id });
    host.onSent?.();
    const ending = await new Promise<Ending | Lost>((end) => this.#running.set(id, { host, end }));
    signal.removeEventListener("abort", stop);
    clearTimeout(overdue);
    this.#running.delete(id);
    if (this.#running.size === 0) this.#close();
    return ending;
  }

  #close(): void {
    if (this.#stop.signal.aborted) return;
    this.#onClosing();
    this.#stop.abort(new Error("It was ended, since another of its triggers did not stop."));
  }

  #order(order: JsonObject): void {
    this.#orders.push(order);
    this.#wake?.();
  }

  async #answer({ type, id, text, message, ending }: JsonObject): Promise<Json | undefined> {
    if (type === "NextOrders") {
      if (this.#orders.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
      return this.#orders.splice(0);
    }
    const trigger = this.#running.get(id);
    if (type === "TriggerText") trigger?.host.onText?.(text as string);
    else if (type === "TriggerEnded") trigger?.end(ending as Ending);
    else if (trigger) return trigger.host.answer(message as JsonObject);
    else throw new Error("Only a trigger that is running can ask that.");
    return null;
  }
}
