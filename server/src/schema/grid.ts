import { STATE_LETTERS } from "@zonda/core/runs";
import { pageSize } from "@zonda/engine/reads";
import { COLUMNS_PER_UPDATE, followGrid, type GridUpdate, readRunStates } from "@zonda/engine/runs";
import { cursorField, dagIdArgument } from "./arguments.ts";
import { builder } from "./builder.ts";
import { DagRunType } from "./run.ts";
import { DagVersionType } from "./version.ts";

const LEGEND = Object.entries(STATE_LETTERS).map(([state, letter]) => `${letter} ${state}`);

builder.objectField(DagRunType, "taskStates", (t) =>
  t.string({
    description: `A letter for each of its version's \`tasks\`: ${LEGEND.join(", ")}. A space is a task with no instance of its own.`,
    complexity: { field: 50 },
    resolve: async ({ key }, _, { session }) => (await readRunStates(session, key)).taskLetters(),
  }),
);

const GridUpdateType = builder.objectRef<GridUpdate>("GridUpdate").implement({
  description: "What changed in a DAG's latest runs.",
  fields: (t) => ({
    cursor: t.exposeString("cursor", cursorField),
    ids: t.exposeIDList("ids", { description: "The `id` of each of the latest runs, newest first. Forget any other." }),
    runs: t.expose("runs", {
      type: [DagRunType],
      description: `Those with a new revision, and up to ${COLUMNS_PER_UPDATE} that have not been sent yet.`,
      complexity: { multiplier: 1 },
    }),
    versions: t.field({
      type: [DagVersionType],
      description: "Their versions, but for those of runs that were sent before.",
      complexity: { multiplier: 1 },
      resolve: ({ versions }) => versions,
    }),
  }),
});

builder.subscriptionField("gridUpdates", (t) =>
  t.field({
    type: GridUpdateType,
    description: "A DAG's latest runs, and each again whenever it or any of its task instances changes.",
    args: {
      ...dagIdArgument,
      latest: t.arg.int({ required: true, description: "How many runs." }),
      after: t.arg.string({ description: "The last `cursor`. If anything has changed since, all is sent again." }),
    },
    complexity: ({ latest }) => ({ multiplier: pageSize({ first: latest }) || 1 }),
    subscribe: (_, args, { session }) => followGrid(session, args),
    resolve: (update: GridUpdate) => update,
  }),
);
