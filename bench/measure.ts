// What is timed in the same way for Zonda and for its peers.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Readings, repeat, type Samples } from "./figures.ts";
import type { Plan } from "./plan.ts";
import { cpuMs, startedAs } from "./processes.ts";
import { type Shape, shapesOf, stamp, verify } from "./shapes.ts";

const TRIGGERS = 15;
/** Node compiles code only once it has run many times. */
const WARMING_TRIGGERS = 100;
/** Between triggers, so that each finds the system at rest. It varies, so as not to fall into step with a poll. */
const PAUSE_MS = 250;

export interface Contender {
  /** Resolves on hearing that the run has ended, with a way to read its tasks' stored results, by stage. */
  run(shape: Shape, runId: string): Promise<() => Promise<unknown[][]>>;
  /** Its processes, apart from PostgreSQL and Redis. */
  pids(): number[];
}

export interface Timing {
  ms: number;
  firstLineMs: number;
  cpuMs: CpuMs;
}

type CpuMs = Record<"own" | "postgres" | "redis", number>;

export async function measureRuns(contender: Contender, plan: Plan): Promise<Samples> {
  const { single, chain, fanOut } = shapesOf(plan);
  const samples: Samples = {};
  async function take(shape: Shape, times: number, read: (timing: Timing) => Readings): Promise<void> {
    await timeRun(contender, shape);
    const taken = await repeat(times, async () => {
      await sleep(PAUSE_MS * (1 + Math.random()));
      return read(await timeRun(contender, shape));
    });
    Object.assign(samples, taken);
  }
  const { measures, repeats, hops, width } = plan;
  if (measures.includes("chain")) await take(chain, repeats, ({ ms }) => ({ hopMs: ms / hops }));
  if (measures.includes("fan-out")) await take(fanOut, repeats, (timing) => perTask(timing, width + 2));
  if (measures.includes("trigger")) {
    for (let count = 0; count < WARMING_TRIGGERS; count++) await timeRun(contender, single);
    await take(single, TRIGGERS, ({ firstLineMs }) => ({ firstLineMs }));
  }
  return samples;
}

/** From sending the trigger to hearing that the run has ended. Its results are checked after the clocks stop. */
export async function timeRun(contender: Contender, shape: Shape): Promise<Timing> {
  const before = cpuSoFar(contender);
  const began = stamp();
  const readResults = await contender.run(shape, randomUUID());
  const ended = stamp();
  const after = cpuSoFar(contender);

  const stamps = await readResults();
  verify(shape, stamps, began, ended);
  return {
    ms: ended - began,
    firstLineMs: Number(stamps[0]?.[0]) - began,
    cpuMs: cpuBetween(before, after),
  };
}

export function cpuBetween(before: CpuMs, { own, postgres, redis }: CpuMs): CpuMs {
  return { own: own - before.own, postgres: postgres - before.postgres, redis: redis - before.redis };
}

export function cpuSoFar(contender: Pick<Contender, "pids">): CpuMs {
  return {
    own: cpuMs(contender.pids()),
    postgres: cpuMs(startedAs("postgres")),
    redis: cpuMs(startedAs("redis-server")),
  };
}

export function perTask({ ms, cpuMs: { own, postgres, redis } }: Omit<Timing, "firstLineMs">, tasks: number): Readings {
  return {
    tasksPerSecond: tasks / (ms / 1_000),
    cpuMsPerTask: (own + postgres + redis) / tasks,
    ownCpuMsPerTask: own / tasks,
    ...(postgres > 0 && { postgresCpuMsPerTask: postgres / tasks }),
    ...(redis > 0 && { redisCpuMsPerTask: redis / tasks }),
  };
}
