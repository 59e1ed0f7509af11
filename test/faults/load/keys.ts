// Runs with keys. One DAG queues them, and another skips or merges them. Users send each trigger of that one twice.
import { dag } from "zonda";
import { z } from "zod";
import { runOf } from "../ledger.ts";
import type { Users } from "../users.ts";
import { overlapsAmong } from "./exclusive.ts";
import type { Part } from "./part.ts";
import { acknowledged, runsOf } from "./queries.ts";

const KEYS = ["a", "b"];
const params = z.object({ id: z.string() });

/** A run's id is its key and a number that rises. */
async function trigger(users: Users, dagId: string, id: string, turn: number): Promise<void> {
  const run = { dagId, runId: `${id}${turn}` };
  await users.send({ action: "keyed", ...run }, async (client, options) => {
    const { runId } = await client.trigger(dagId, { ...options, runId: run.runId, params: { id } });
    users.requests.push({ action: "given", ...run, detail: runId, sentAt: Date.now(), acknowledgedAt: Date.now() });
  });
}

export const keys: Part = {
  // A lost body keeps its key's place for a time, even after its run has ended.
  owed: `SELECT FROM "Execution" WHERE "taskId" LIKE 'keyed%'`,

  dags: ({ common, noted }) => [
    dag("key_queue", { ...common, params, perKey: { by: "id" } }, (d) => {
      d.task("keyed_queue", noted(300, { ignoresSignal: true }));
    }),
    dag("key_share", { ...common, params, perKey: { by: "id", whenFull: "skip", debounce: "300ms" } }, (d) => {
      d.task("keyed_share", noted(3_000));
    }),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      if (await users.hasRoom("key_queue", 3)) {
        for (const id of KEYS) for (const nth of [0, 1]) await trigger(users, "key_queue", id, 2 * turn + nth);
      }
      for (const nth of [0, 1, 0, 1]) await trigger(users, "key_share", "a", 2 * turn + nth);
    }),

  checks: {
    *"the runs of a key start in order, and never overlap"(trial) {
      for (const dagId of ["key_queue", "key_share"]) {
        for (const id of KEYS) {
          const isOfKey = (row: { dagId: string; runId: string }): boolean =>
            row.dagId === dagId && row.runId.startsWith(id);
          yield* overlapsAmong(trial, trial.starts.filter(isOfKey));
          const runs = runsOf(trial, dagId)
            .filter(isOfKey)
            .sort((a, b) => Number(a.runId.slice(1)) - Number(b.runId.slice(1)));
          for (const [index, run] of runs.entries()) {
            const before = runs[index - 1];
            if (before && Number(run.startedAt) < Number(before.endedAt))
              yield `${runOf(run)} did not wait for ${before.runId}`;
          }
        }
      }
    },

    *"a trigger with a key is given one run, however often it is sent"(trial) {
      const first = new Map<string, string>();
      for (const { dagId, runId, detail: given } of acknowledged(trial, "given")) {
        const name = runOf({ dagId, runId });
        if ((first.get(name) ?? given) !== given) yield `${name} was given ${first.get(name)}, and then ${given}`;
        first.set(name, given);
        if (!trial.runs.has(runOf({ dagId, runId: given }))) yield `${name} was given ${given}, which is lost`;
        if (given !== runId && trial.runs.has(name)) yield `${name} was given ${given}, and made a run too`;
      }
    },
  },
};
