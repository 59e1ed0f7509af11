import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Notifier } from "zonda";
import type { Start } from "../ledger.ts";

export const RETRIES = 3;
export const PLANNED = "As planned.";
const ALIVE_EVERY_MS = 200;

export interface DagSettings {
  /** Rises with each deploy. */
  code: number;
  leaseMs: number;
  /** From when a worker is cut off until its slots have gone to others. */
  pastCutOffMs: number;
  ledger: string;
  /** The schedule's first tick. */
  start: string;
  /** Each takes from a queue of its own name. */
  workers: string[];
}

type Caller = Pick<Start, "dagId" | "runId" | "taskId" | "attempt"> & { mapIndex?: number };
type Body = (context: Caller & { signal: AbortSignal }, saw?: unknown) => Promise<number>;

interface Manner {
  /** How many of its attempts fail. */
  failures?: number;
  /** It goes on though it is told to stop, and keeps noting that it is alive. */
  ignoresSignal?: boolean;
}

/** What a part builds its DAGs from. */
export interface Kit extends DagSettings {
  /** Options that every DAG must have. */
  common: { description: string; defaults: { retries: number; retryDelay: "200ms" } };
  /** A body that notes its start and its end in the ledger, and returns the number of its attempt. */
  noted(this: void, ms: number, manner?: Manner): Body;
  notifier(this: void, name: string): Notifier;
}

export function kitOf(settings: DagSettings): Kit {
  const { code, ledger } = settings;

  /** Gives the function that notes what follows. */
  function noteStart(caller: Caller, more: Pick<Start, "ms" | "saw" | "notifier">): (event: string) => void {
    const { dagId, runId, taskId, mapIndex: index = -1, attempt } = caller;
    const id = randomUUID();
    const note = (event: string, details = {}): void =>
      appendFileSync(ledger, `${JSON.stringify({ id, event, at: Date.now(), ...details })}\n`);
    note("start", { dagId, runId, taskId, index, attempt, code, pid: process.pid, worker: process.ppid, ...more });
    return note;
  }

  return {
    ...settings,
    common: { description: String(code), defaults: { retries: RETRIES, retryDelay: "200ms" } },
    noted:
      (ms, { failures = 0, ignoresSignal = false } = {}) =>
      async (context, saw) => {
        const note = noteStart(context, { ms, saw });
        console.log(`attempt ${context.attempt}`);
        const noting = ignoresSignal ? setInterval(note, ALIVE_EVERY_MS, "alive") : undefined;
        await sleep(ms, undefined, ignoresSignal ? {} : { signal: context.signal }).finally(() => {
          clearInterval(noting);
          note("end");
        });
        if (context.attempt <= failures) throw new Error(PLANNED);
        return context.attempt;
      },
    notifier:
      (notifier) =>
      async ({ dagId, runId, taskId = "", signal }) => {
        const note = noteStart({ dagId, runId, taskId, attempt: 0 }, { ms: 300, notifier });
        await sleep(300, undefined, { signal });
        note("end");
      },
  };
}
