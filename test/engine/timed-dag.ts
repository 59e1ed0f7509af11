import { DEFAULT_QUEUE, type Manifest, MANIFEST_FORMAT } from "@zonda/core/dags";
import { type GivenSchedule, readSchedule } from "@zonda/core/timetable";
import { topics } from "@zonda/engine/bus";
import { deploy } from "@zonda/engine/deploys";
import type { DagRun } from "@zonda/prisma/database";
import { backfiller } from "../../engine/src/backfills/backfiller.ts";
import { scheduler } from "../../engine/src/schedules/scheduler.ts";
import type { Stack } from "../support/stack.ts";

export interface TimedOptions extends GivenSchedule, Partial<Pick<Manifest, "timezone" | "maxActiveRuns" | "slaMs">> {
  /** Its one task goes to a queue with no worker, so a run lasts until the test ends it. */
  held?: boolean;
}

export function timedManifest(dagId: string, options: TimedOptions): Manifest {
  const { timezone = "UTC", maxActiveRuns = 16, slaMs, held } = options;
  const schedule = readSchedule({ paused: false, ...options }, timezone);
  const task = { id: "a", kind: "code", upstream: [], retries: 0, retryDelayMs: 0, queue: "nobody", priority: 0 };
  const work = { type: held ? "code" : "none" } as const;
  const tasks = [{ ...task, work, triggerRule: "all_success", isolation: "reuse" } as const];
  const limits = { maxActiveRuns, maxActiveTasks: 16, slaMs };
  return {
    format: MANIFEST_FORMAT,
    dagId,
    tags: [],
    timezone,
    schedule,
    queue: DEFAULT_QUEUE,
    tasks,
    groups: [],
    ...limits,
  };
}

/** Removes the DAGs of the call before, so that each test may set the clock as it likes. */
export async function deployOnly({ engine }: Stack, manifests: Manifest[]): Promise<void> {
  const bundle = { hash: "none", code: "", sourceMap: "", sources: {} };
  await deploy(engine, "timed", [{ path: "timed.ts", bundle, manifests }]);
}

/** "2026-03-04T06:20", in UTC. */
export function minuteOf(date: Date | null): string | undefined {
  return date?.toISOString().slice(0, 16);
}

/** A DAG that needs no loader or worker, on a stack whose clock the test sets. */
export class TimedDag {
  readonly id: string;
  readonly #stack: Stack;

  private constructor(stack: Stack, id: string) {
    this.#stack = stack;
    this.id = id;
  }

  static async deploy(stack: Stack, id: string, at: string, options: TimedOptions): Promise<TimedDag> {
    const dag = new TimedDag(stack, id);
    await deployOnly(stack, []);
    dag.setClock(at);
    await dag.redeploy(options);
    return dag;
  }

  redeploy(options: TimedOptions): Promise<void> {
    return deployOnly(this.#stack, [timedManifest(this.id, options)]);
  }

  /** It runs on from there. */
  setClock(utc: string): void {
    this.#stack.skipAhead(Date.parse(`${utc}Z`) - this.#stack.engine.now().getTime());
  }

  runs(): Promise<DagRun[]> {
    const orderBy = [{ logicalDate: "asc" }, { key: "asc" }] as const;
    return this.#stack.engine.prisma.dagRun.findMany({ where: { dagId: this.id }, orderBy: [...orderBy] });
  }

  /** Leaves the work to the stack's own loops. */
  async until(holds: (runs: DagRun[]) => boolean): Promise<DagRun[]> {
    for await (const _ of this.#stack.engine.bus.wakeUps([topics.dag(this.id)], AbortSignal.timeout(90_000))) {
      const runs = await this.runs();
      if (holds(runs)) return runs;
    }
    throw new Error(
      `The runs never got there: ${(await this.runs()).map((run) => `${run.runId} ${run.state}`).join()}`,
    );
  }

  /** Makes passes beside the stack's loops until there is no more to do, so that a test can tell what was not made. */
  async settled(): Promise<DagRun[]> {
    const { engine } = this.#stack;
    const loop = scheduler(engine);
    for (let next = await loop.pass(); next && next <= engine.now(); ) next = await loop.pass();
    await backfiller(engine).pass();
    return this.runs();
  }

  async dates(): Promise<(string | undefined)[]> {
    return (await this.settled()).map(({ logicalDate }) => minuteOf(logicalDate));
  }

  async end(run: DagRun | undefined, state: "success" | "failed" = "success"): Promise<void> {
    if (!run) throw new Error("There is no such run.");
    await this.#stack.engine.runs.submit(run.key, { type: "end", state, by: "test" });
  }
}
