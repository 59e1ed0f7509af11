// DBOS, on a PostgreSQL like Zonda's. Bodies run in the process that starts the workflow.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { startPostgres } from "../../test/support/servers.ts";
import type { Samples } from "../figures.ts";
import { type Contender, measureRuns } from "../measure.ts";
import type { Plan } from "../plan.ts";
import { stamp } from "../shapes.ts";

const QUEUE = "bench";
/** Its default is a second. */
const POLL_MS = 50;
const POOL_SIZE = 10;

const step = DBOS.registerStep(() => Promise.resolve(stamp()), { name: "step" });
// A workflow's own result is stored, so it is spared a step.
const queued = DBOS.registerWorkflow(() => Promise.resolve(stamp()), { name: "queued" });

const chain = DBOS.registerWorkflow(
  async (hops: number): Promise<void> => {
    for (let hop = 0; hop < hops; hop++) await step();
  },
  { name: "chain" },
);

const fanOut = DBOS.registerWorkflow(
  async (width: number): Promise<void> => {
    await step();
    const enqueue = DBOS.startWorkflow(queued, { queueName: QUEUE });
    const handles = await Promise.all(Array.from({ length: width }, () => enqueue()));
    await DBOS.waitAll(handles, { pollingIntervalMs: POLL_MS });
    await step();
  },
  { name: "fan-out" },
);

const contender: Contender = {
  pids: () => [process.pid],
  async run({ name, stages }, workflowID) {
    const [workflow, size] = name === "fan-out" ? [fanOut, Number(stages[1])] : [chain, stages.length];
    await (await DBOS.startWorkflow(workflow, { workflowID })(size)).getResult();
    return async () => {
      const steps = (await DBOS.listWorkflowSteps(workflowID)) ?? [];
      const inline = steps.filter((each) => each.name === "step").map(({ output }) => [output]);
      if (name !== "fan-out") return inline;
      const children = await DBOS.listWorkflows({ parentWorkflowID: workflowID, status: "SUCCESS" });
      const outputs = children.map(({ output }) => output);
      return inline.toSpliced(1, 0, outputs);
    };
  },
};

export async function measureDbos(plan: Plan): Promise<Samples> {
  await using postgres = await startPostgres();
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: postgres.url,
    systemDatabasePoolSize: POOL_SIZE,
    logLevel: "warn",
  });
  await DBOS.launch();
  try {
    await DBOS.registerQueue(QUEUE, { minPollingIntervalMs: POLL_MS });
    return await measureRuns(contender, plan);
  } finally {
    await DBOS.shutdown();
  }
}
