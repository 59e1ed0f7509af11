import type { RunState } from "@zonda/core/runs";
import type { Api, CallOptions, QueryOptions } from "./api.ts";
import { dateOf } from "./arguments.ts";
import type { QueryResult } from "./selection.ts";

/** A range of past dates that is being run, or was. */
export interface Backfill {
  /** What `client.backfill` finds it by. */
  id: string;
  /** The DAG that it runs. */
  dagId: string;
  /** It is a success only when every date is. */
  state: Exclude<RunState, "queued">;
  /** The range of logical dates that was asked for, both ends included. */
  start: Date;
  /** The last date of that range. */
  end: Date;
  /** When it was started. */
  createdAt: Date;
  /** Who started it. */
  createdBy: string;
  /** Null while it is under way. */
  endedAt: Date | null;
  /** Its dates by where they stand. `pending` have no run yet, and `skipped` had already succeeded. */
  dates: Record<"total" | "pending" | "skipped" | RunState, number>;
}

export const BACKFILL = {
  id: true,
  dagId: true,
  start: true,
  end: true,
  createdAt: true,
  createdBy: true,
  endedAt: true,
  progress: { __scalar: true },
} as const;

export function backfillOf(answer: QueryResult<{ backfill: typeof BACKFILL }>["backfill"]): Backfill {
  const { id, dagId, createdBy } = answer;
  const { state, total, pending, skipped, queued, running, success, failed, cancelled } = answer.progress;
  return {
    id,
    dagId,
    state,
    start: new Date(answer.start),
    end: new Date(answer.end),
    createdAt: new Date(answer.createdAt),
    createdBy,
    endedAt: dateOf(answer.endedAt),
    dates: { total, pending, skipped, queued, running, success, failed, cancelled },
  };
}

/** One backfill on the server. `wait` and `watch` outlast a lost connection and a restart of the server. */
export class BackfillHandle {
  /** What `client.backfill` finds it by. */
  readonly id: string;
  readonly #api: Api;

  constructor(api: Api, id: string) {
    this.id = id;
    this.#api = api;
  }

  /** The backfill as it stands now. */
  async result(options?: QueryOptions): Promise<Backfill> {
    return backfillOf(
      (await this.#api.query({ backfill: { __args: { id: this.id }, ...BACKFILL } }, options)).backfill,
    );
  }

  /** How it stands, and then each change, until it has ended. */
  async *watch({ signal }: CallOptions = {}): AsyncIterable<Backfill> {
    let told = "";
    for await (const _ of this.#api.subscribe({ changes: { __args: { subjects: ["backfills"] } } }, { signal })) {
      const now = await this.result({ signal, patient: true });
      if (JSON.stringify(now) !== told) yield now;
      if (now.state !== "running") return;
      told = JSON.stringify(now);
    }
  }

  /** Resolves when it has ended, however it ended. */
  async wait({ signal }: CallOptions = {}): Promise<Backfill> {
    for await (const now of this.watch({ signal })) if (now.state !== "running") return now;
    throw new Error("The backfill's changes ended before it did.");
  }

  /** Cancels its runs, and makes no more. One that has ended another way is a CONFLICT. */
  async cancel(options?: CallOptions): Promise<Backfill> {
    const answer = await this.#api.mutate({ cancelBackfill: { __args: { id: this.id }, ...BACKFILL } }, options);
    return backfillOf(answer.cancelBackfill);
  }
}
