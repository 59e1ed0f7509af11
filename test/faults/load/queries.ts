// What several checks ask of the evidence.
import type { Evidence, Trial } from "../evidence.ts";
import { instanceOf, type Start } from "../ledger.ts";
import type { Request } from "../users.ts";

type RunName = Pick<Start, "dagId" | "runId">;
type RowOf<Rows> = Rows extends Map<string, infer Row> ? Row : never;

export function runsOf({ runs }: Evidence, dagId: string): RowOf<Evidence["runs"]>[] {
  return [...runs.values()].filter((run) => run.dagId === dagId);
}

export function taskOf(
  { instances }: Evidence,
  run: RunName,
  taskId: string,
): RowOf<Evidence["instances"]> | undefined {
  return instances.get(instanceOf({ ...run, taskId, index: -1 }));
}

/** Of starts or attempts, those of one task in one run. */
export function ofTask<Row extends RunName & { taskId: string }>(
  rows: Iterable<Row>,
  { dagId, runId }: RunName,
  taskId: string,
): Row[] {
  return [...rows].filter((row) => row.runId === runId && row.dagId === dagId && row.taskId === taskId);
}

export function pidOf(worker: string | null): number {
  return Number(worker?.split("-").at(-2));
}

/** Whether a worker was surely not given up between two times: it began attempts under one lease before and after. */
export function keptLease({ attempts }: Evidence, pid: number, from: number, to: number): boolean {
  const own = [...attempts.values()].filter(({ worker }) => pidOf(worker) === pid);
  const before = new Set(own.filter(({ startedAt }) => startedAt.getTime() <= from).map(({ worker }) => worker));
  return own.some(({ worker, startedAt }) => startedAt.getTime() >= to && before.has(worker));
}

export function tally(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

export function acknowledged({ users }: Trial, action: string): Required<Request>[] {
  return users.requests.flatMap(({ acknowledgedAt, ...request }) =>
    request.action === action && acknowledgedAt !== undefined
      ? { tasks: [], detail: "", ...request, acknowledgedAt }
      : [],
  );
}
