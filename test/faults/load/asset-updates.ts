// Users update an asset through the API, and send each update again until it is acknowledged.
import { asset, dag } from "zonda";
import type { Part } from "./part.ts";
import { tally } from "./queries.ts";

const UPLOADS = "s3://uploads";

export const assetUpdates: Part = {
  dags: ({ common, noted }) => [
    dag("importer", { ...common, schedule: { assets: [asset(UPLOADS)] }, paused: false, maxActiveRuns: 1 }, (d) => {
      d.task("import", (context) =>
        noted(200)(
          context,
          context.assets.map(({ data }) => data),
        ),
      );
    }),
  ],

  act: (users) =>
    users.repeat((turn) => {
      const id = `upload${turn}`;
      const about = { action: "updateAsset", dagId: "importer", runId: id };
      return users.send(about, (client, options) => client.updateAsset(UPLOADS, { ...options, id, data: id }));
    }, 1_000),

  checks: {
    *"each acknowledged update through the API goes into exactly one run, with its data"(trial) {
      const importers = trial.starts.filter(({ taskId }) => taskId === "import");
      const consumed = tally([...new Map(importers.map(({ runId, saw }) => [runId, saw as string[]])).values()].flat());
      for (const { action, runId: id, acknowledgedAt } of trial.users.requests) {
        const times = consumed.get(id) ?? 0;
        if (action === "updateAsset" && acknowledgedAt && times !== 1) yield `${id} was consumed ${times} times`;
      }
    },
  },
};
