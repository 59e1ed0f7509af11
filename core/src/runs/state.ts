import type { Failure } from "../errors/failure.ts";
import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import type { Encoded } from "../values/codec.ts";

/** The id of the execution that wrote a name's value, or null while the name is unset. */
export type StateVersion = string | null;

export interface StateWrite {
  name: string;
  /** Null unsets the name. */
  data: Encoded | null;
  /** The secrets that it holds, sealed. */
  secrets?: string;
}

/** What one call did with `ctx.state`. */
export interface StateUse {
  reads: [name: string, version: StateVersion][];
  writes: StateWrite[];
}

/** Who wrote the value that a name has now, as one run sees it. */
export interface StateWriter {
  version: string;
  runId: string;
  /** "later" is another run, with a later logical date. */
  run: "same" | "later" | "other";
}

/** What the planner must know of the names that a run's reports write. It may not change until they are committed. */
export interface StateView {
  writers: ReadonlyMap<string, StateWriter>;
  /** The version of each that the run last read or wrote. */
  seen: ReadonlyMap<string, StateVersion>;
  /** Of all the names that are set. */
  count: number;
}

export interface StateChanges {
  writes: (StateWrite & { version: string; taskId: string; at: Date })[];
  seen: { name: string; version: StateVersion }[];
}

export function tooManyNames(): Failure {
  const message = `State is limited to ${LIMITS.stateNames} names for a DAG, or for each of its keys.`;
  return { name: "StateTooLarge", message };
}

/** One call's state. Each name is read once, and what is written is held for the call's report. */
export class StateBuffer {
  readonly #load: (name: string) => Promise<{ data: Encoded; version: string } | undefined>;
  readonly #loaded = new Map<string, Promise<Encoded | undefined>>();
  readonly #reads = new Map<string, StateVersion>();
  readonly #writes = new Map<string, Encoded | null>();
  #isClosed = false;

  constructor(load: (name: string) => Promise<{ data: Encoded; version: string } | undefined>) {
    this.#load = load;
  }

  readonly readState = async (name: string): Promise<Encoded | undefined> => {
    if (this.#writes.has(name)) return this.#writes.get(name) ?? undefined;
    const data = this.#loaded.get(name) ?? this.#read(name);
    this.#loaded.set(name, data);
    return data;
  };

  readonly writeState = async (name: string, data: Encoded | null): Promise<void> => {
    if (this.#isClosed) throw invalid("The task that this context belongs to has ended.");
    if (!this.#writes.has(name) && this.#writes.size >= LIMITS.stateNames) throw invalid(tooManyNames().message);
    this.#writes.set(name, data);
  };

  /** Nothing, if the call left state alone. */
  close(): StateUse | undefined {
    this.#isClosed = true;
    if (this.#reads.size + this.#writes.size === 0) return undefined;
    return { reads: [...this.#reads], writes: [...this.#writes].map(([name, data]) => ({ name, data })) };
  }

  async #read(name: string): Promise<Encoded | undefined> {
    if (this.#loaded.size >= LIMITS.stateNames) throw invalid(tooManyNames().message);
    const stored = await this.#load(name);
    this.#reads.set(name, stored?.version ?? null);
    return stored?.data;
  }
}
