// DBOS, on a PostgreSQL like Zonda's. Bodies run in the process that starts the workflows.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { startPostgres } from "../../test/support/servers.ts";
import type { Samples } from "../figures.ts";
import { type Contender, measureRuns } from "../measure.ts";
import type { Plan } from "../plan.ts";
import { stamp } from "../shapes.ts";

const QUEUE = "bench";
/** Its default is a second. */
const POLL_MS = 50;

const step = DBOS.registerStep(() => Promise.resolve(stamp()), { name: "step" });
// A workflow's own result is stored, so it is spared a step.
const task = DBOS.registerWorkflow(() => Promise.resolve(stamp()), { name: "task" });
const chain = DBOS.registerWorkflow(
  async (hops: number): Promise<void> => {
    for (let hop = 0; hop < hops; hop++) await step();
  },
  { name: "chain" },
);

/** No workflow holds it together. One would outlast a crash, at the cost of another write for each task. */
async function fanOut(runId: string, width: number): Promise<void> {
  const alone = async (stage: number): Promise<number> =>
    (await DBOS.startWorkflow(task, { workflowID: `${runId}-${stage}-0` })()).getResult();
  await alone(0);
  const enqueued = Array.from({ length: width }, (_, n) =>
    DBOS.startWorkflow(task, { workflowID: `${runId}-1-${n}`, queueName: QUEUE })(),
  );
  await DBOS.waitAll(await Promise.all(enqueued), { pollingIntervalMs: POLL_MS });
  await alone(2);
}

async function outputsOf(prefix: string): Promise<unknown[]> {
  const workflows = await DBOS.listWorkflows({ workflow_id_prefix: prefix, status: "SUCCESS" });
  return workflows.map(({ output }) => output);
}

const contender: Contender = {
  pids: () => [process.pid],
  async run({ name, stages }, runId) {
    if (name === "fan-out") {
      await fanOut(runId, Number(stages[1]));
      return () => Promise.all(stages.map((_, stage) => outputsOf(`${runId}-${stage}-`)));
    }
    await (await DBOS.startWorkflow(chain, { workflowID: runId })(stages.length)).getResult();
    return async () => ((await DBOS.listWorkflowSteps(runId)) ?? []).map(({ output }) => [output]);
  },
};

export async function measureDbos(plan: Plan): Promise<Samples> {
  await using postgres = await startPostgres();
  DBOS.setConfig({ name: "bench", systemDatabaseUrl: postgres.url, logLevel: "warn" });
  await DBOS.launch();
  try {
    await DBOS.registerQueue(QUEUE, { minPollingIntervalMs: POLL_MS });
    return await measureRuns(contender, plan);
  } finally {
    await DBOS.shutdown();
  }
}
