import { readFile } from "node:fs/promises";

/** One start of a task's body or of a notifier, as the code itself told it. */
export interface Start {
  dagId: string;
  runId: string;
  /** Empty for a DAG's own notifier. */
  taskId: string;
  index: number;
  attempt: number;
  /** Such as "onFailure". A body has none. */
  notifier?: string;
  /** What it was given, if a check asks for that. */
  saw?: unknown;
  code: number;
  pid: number;
  /** The process id of its worker. */
  worker: number;
  /** How long it means to take. */
  ms: number;
  at: number;
  /** Its last sign of life, since one that is killed notes no end. */
  aliveAt: number;
  endedAt?: number;
}

type Instance = Pick<Start, "dagId" | "runId" | "taskId" | "index">;

export function runOf({ dagId, runId }: Pick<Start, "dagId" | "runId">): string {
  return `${dagId}/${runId}`;
}

export function instanceOf({ dagId, runId, taskId, index }: Instance): string {
  return `${dagId}/${runId}/${taskId}[${index}]`;
}

export function attemptOf(attempt: Instance & { attempt: number }): string {
  return `${instanceOf(attempt)} attempt ${attempt.attempt}`;
}

export async function readLedger(file: string): Promise<Start[]> {
  const starts = new Map<string, Start>();
  for (const line of (await readFile(file, "utf8")).split("\n").slice(0, -1)) {
    const entry = JSON.parse(line) as Start & { id: string; event: "start" | "alive" | "end" };
    const start = starts.get(entry.id) ?? entry;
    starts.set(entry.id, start);
    start.aliveAt = entry.at;
    if (entry.event === "end") start.endedAt = entry.at;
  }
  return [...starts.values()];
}
