// BullMQ's flows, on Redis as it ships: nothing waits for a disk. Bodies run in the worker's own process.
import { EventEmitter, once } from "node:events";
import { type FlowJob, FlowProducer, type Job, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { startRedis } from "../../test/support/servers.ts";
import type { Samples } from "../figures.ts";
import { type Contender, measureRuns } from "../measure.ts";
import type { Plan } from "../plan.ts";
import { stamp } from "../shapes.ts";

const QUEUE = "bench";
/** From 50 to 200 does about as well, and less or more does worse. */
const CONCURRENCY = 100;

/** A flow is a tree, so nothing can come before several jobs. A fan-out's first job adds the rest. */
type Data = { runId: string; width: number } | undefined;

export async function measureBullMq(plan: Plan): Promise<Samples> {
  await using redis = await startRedis();
  const connection = new Redis(redis.url, { maxRetriesPerRequest: null });
  const [flows, queue] = [new FlowProducer({ connection }), new Queue<Data, unknown>(QUEUE, { connection })];

  async function perform({ data }: Job<Data>): Promise<number> {
    const time = stamp();
    if (data?.width) {
      const children = Array.from({ length: data.width }, (_, n) => job(data.runId, 1, n));
      await flows.add({ ...job(data.runId, 2), children });
    }
    return time;
  }
  const worker = new Worker(QUEUE, perform, { connection, concurrency: CONCURRENCY });
  const completions = new EventEmitter();
  worker.on("completed", ({ id = "" }) => completions.emit(id));
  worker.on("failed", (_, error) => completions.emit("error", error));

  const contender: Contender = {
    pids: () => [process.pid],
    async run({ name, stages }, runId) {
      const ended = once(completions, idOf(runId, stages.length - 1));
      await flows.add(
        name === "fan-out" ? { ...job(runId, 0), data: { runId, width: stages[1] } } : chain(runId, stages.length - 1),
      );
      await ended;
      const resultOf = async (stage: number, n: number): Promise<unknown> =>
        (await queue.getJob(idOf(runId, stage, n)))?.returnvalue;
      return () =>
        Promise.all(stages.map((length, stage) => Promise.all(Array.from({ length }, (_, n) => resultOf(stage, n)))));
    },
  };
  try {
    return await measureRuns(contender, plan);
  } finally {
    await Promise.all([worker.close(), flows.close(), queue.close()]);
    connection.disconnect();
  }
}

/** A job's children run before it. */
function chain(runId: string, lastStage: number): FlowJob {
  return { ...job(runId, lastStage), ...(lastStage > 0 && { children: [chain(runId, lastStage - 1)] }) };
}

function job(runId: string, stage: number, n = 0): FlowJob {
  return { name: "stamp", queueName: QUEUE, opts: { jobId: idOf(runId, stage, n) } };
}

function idOf(runId: string, stage: number, n = 0): string {
  return `${runId}-${stage}-${n}`;
}
