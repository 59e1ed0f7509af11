// Each run waits for an event with the same key. Users send it twice, in turn before the trigger and as the run starts.
import { dag, waitForEvent } from "zonda";
import type { Part } from "./part.ts";
import { runsOf, tally } from "./queries.ts";

export const events: Part = {
  dags: ({ common, noted }) => [
    dag("events", common, (d) => {
      const paid = d.task("paid", waitForEvent("paid", { key: "customer" }));
      d.task("ship", { input: paid.output }, (context) => noted(0)(context, context.input));
    }),
  ],

  act: (users) =>
    users.repeat(async (turn) => {
      const id = `event${turn}`;
      const send = (): Promise<void> =>
        users.send({ action: "event", dagId: "events", runId: id }, (client, options) =>
          client.sendEvent("paid", { key: "customer", data: id, id, ...options }),
        );
      if (turn % 2 === 0) await send();
      const run = await users.trigger("events");
      await Promise.all([send(), send()]);
      // A lost event leaves the run open.
      await users.awaitEnd(run);
    }),

  checks: {
    *"no event ends two runs of a DAG"(trial) {
      const shipped = trial.starts.filter(({ taskId }) => taskId === "ship");
      const eventOfRun = new Map(shipped.map(({ runId, saw }) => [runId, String(saw)]));
      for (const [id, runs] of tally([...eventOfRun.values()])) if (runs > 1) yield `${id} ended ${runs} runs`;
      for (const { runId, state } of runsOf(trial, "events")) {
        if (state === "success" && !eventOfRun.get(runId)?.startsWith("event")) yield `events/${runId} had no event`;
      }
    },
  },
};
