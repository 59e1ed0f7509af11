import { isFinished } from "@zonda/core/states";
import { REASON_KINDS, type Reason } from "@zonda/core/why";
import { explain } from "@zonda/engine/why";
import { batched } from "../reads/reader.ts";
import { builder } from "./builder.ts";
import { TaskInstanceType } from "./instance.ts";
import { DagRunType } from "./run.ts";
import { described } from "./scalars.ts";

const readReason = batched(explain);

const ReasonKindEnum = builder.enumType("ReasonKind", {
  description: "What something waits for.",
  values: described(REASON_KINDS, {
    earlier_run: "An earlier run of its DAG, under `maxActiveRuns` or `dependsOnPast`.",
    params: "The check of the run's params.",
    upstream: "Its upstream tasks.",
    elements: "Its own elements.",
    limit: "Room under `maxActive`, `maxActiveTasks` or a map's `concurrency`.",
    pool: "Slots in its pool.",
    no_worker: "A worker for its queue, which none serves.",
    worker: "A worker that is busy.",
    retry: "The time of its retry.",
    time: "The time that it was told to wait for.",
    check: "Its sensor, or its outside job, to be ready.",
    approval: "Someone's decision.",
    other_run: "A run of another DAG.",
  }),
});

const ReasonType = builder.objectRef<Reason>("Reason").implement({
  description: "Why something is not running. It is worked out when it is asked for, and raises no revision.",
  fields: (t) => ({
    kind: t.expose("kind", { type: ReasonKindEnum, description: "What it waits for." }),
    message: t.exposeString("message", { description: "The same in a sentence or two, with names and times." }),
  }),
});

builder.prismaObjectField(TaskInstanceType, "waitingFor", (t) =>
  t.field({
    type: ReasonType,
    nullable: true,
    description: "Why it is not running. Null if it has ended, or if its own code is running.",
    resolve: ({ runKey, taskId, mapIndex, state }, _, { reader }) =>
      isFinished(state) ? null : readReason(reader, { runKey, instance: { taskId, mapIndex } }),
  }),
);

builder.objectField(DagRunType, "waitingFor", (t) =>
  t.field({
    type: ReasonType,
    nullable: true,
    description: "Why it has not started. Null unless it is queued.",
    resolve: ({ key, state }, _, { reader }) => (state === "queued" ? readReason(reader, { runKey: key }) : null),
  }),
);
