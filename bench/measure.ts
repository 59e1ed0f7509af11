import { fileURLToPath } from "node:url";
import { isFinished } from "@zonda/core/states";
import { type Client, createClient } from "@zonda/sdk/client";
import { Project } from "../test/support/cli.ts";

const DAGS = fileURLToPath(new URL("dags", import.meta.url));

export interface Plan {
  hops: number;
  width: number;
  repeats: number;
  /** By default, that of `zonda dev`. */
  concurrency?: number;
}

export interface Figure {
  median: number;
  runs: number[];
}

export interface Figures {
  msPerHop: Figure;
  tasksPerSecond: Figure;
}

/** Times both shapes on a `zonda dev` of its own, which has these settings. */
export async function measure(
  settings: NodeJS.ProcessEnv,
  { hops, width, repeats, concurrency }: Plan,
): Promise<Figures> {
  await using project = await Project.create({}, { ...settings, BENCH_HOPS: String(hops), BENCH_WIDTH: String(width) });
  const dev = await project.dev(DAGS, ...(concurrency ? ["--concurrency", String(concurrency)] : []));
  await dev.prints(/Loaded|✗/);
  const client = createClient(await project.address());
  // The client would wait for ever for a server that has died.
  void dev.exited.then(() => client.close());

  async function figure(dagId: string, tasks: number, fromMs: (ms: number) => number): Promise<Figure> {
    const runs: number[] = [];
    await timeRun(client, dagId, "warm-up", tasks);
    while (runs.length < repeats) runs.push(fromMs(await timeRun(client, dagId, `run-${runs.length}`, tasks)));
    return { median: median(runs), runs };
  }
  try {
    const msPerHop = await figure("chain", hops, (ms) => ms / hops);
    const tasksPerSecond = await figure("fan-out", width + 2, (ms) => (width + 2) / (ms / 1_000));
    return { msPerHop, tasksPerSecond };
  } catch (error) {
    throw new Error(`The benchmark failed. zonda dev printed:\n${dev.output}`, { cause: error });
  }
}

/** In ms, from sending the trigger to hearing that the run has ended. Its result is checked after the clock stops. */
async function timeRun(client: Client, dagId: string, runId: string, expectedTasks: number): Promise<number> {
  const began = performance.now();
  const run = await client.trigger(dagId, { runId });
  const runListUpdates = { __args: { filter: { dagId }, latest: 1 }, runs: { runId: true, state: true } };
  for await (const update of client.subscribe({ runListUpdates })) {
    if (update.runListUpdates.runs.some((each) => each.runId === runId && isFinished(each.state))) break;
  }
  const ms = performance.now() - began;

  const { state, tasks } = await run.result();
  const sound = tasks.filter((task) => task.state === "success" && task.attempts === 1).length;
  if (state === "success" && sound === expectedTasks) return ms;
  throw new Error(`${dagId} ended as ${state}, and ${sound} of ${expectedTasks} tasks succeeded at the first attempt.`);
}

function median(values: readonly number[]): number {
  const middle = (values.length - 1) / 2;
  const sorted = values.toSorted((a, b) => a - b);
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}
