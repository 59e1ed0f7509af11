import { readFile } from "node:fs/promises";

/** One start of a task's body, as the body itself told it. */
export interface Start {
  dagId: string;
  runId: string;
  taskId: string;
  index: number;
  attempt: number;
  code: number;
  pid: number;
  /** The process id of its worker. */
  worker: number;
  /** How long it means to take. */
  ms: number;
  at: number;
  endedAt?: number;
}

type Instance = Pick<Start, "dagId" | "runId" | "taskId" | "index">;

export function instanceOf({ dagId, runId, taskId, index }: Instance): string {
  return `${dagId}/${runId}/${taskId}[${index}]`;
}

export function attemptOf(attempt: Instance & { attempt: number }): string {
  return `${instanceOf(attempt)} attempt ${attempt.attempt}`;
}

export async function readLedger(file: string): Promise<Start[]> {
  const starts: Start[] = [];
  const latestByRunner = new Map<number, Start>();
  for (const line of (await readFile(file, "utf8")).split("\n").slice(0, -1)) {
    const entry = JSON.parse(line) as Start & { event: "start" | "end" };
    const begun = latestByRunner.get(entry.pid);
    if (entry.event === "start") {
      starts.push(entry);
      latestByRunner.set(entry.pid, entry);
    } else if (begun) begun.endedAt = entry.at;
  }
  return starts;
}
