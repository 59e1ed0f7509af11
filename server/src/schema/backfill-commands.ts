import type { PlannedDate } from "@zonda/engine/backfills/actions";
import { findBackfill } from "@zonda/engine/backfills/progress";
import { type BackfillRequest, cancelBackfill, previewBackfill, startBackfill } from "@zonda/engine/backfills/commands";
import { coverage } from "./coverage.ts";
import { readDag, readGraph } from "../reads/dags.ts";
import { counted } from "../reads/reader.ts";
import { dagIdArgument, firstOf, given, givenValue, paramsArguments, wholeList } from "./arguments.ts";
import { BackfillType } from "./backfill.ts";
import { builder } from "./builder.ts";
import { addIntervalFields, coverageField } from "./interval.ts";
import { described, RunStateEnum } from "./scalars.ts";

const BackfillActionEnum = builder.enumType("BackfillAction", {
  description: "What a backfill does with a date.",
  values: described<PlannedDate["action"]>(["run", "markSuccess", "skip", "wait"], {
    run: "Makes a run.",
    markSuccess: "Makes a run that has succeeded.",
    skip: "Nothing: it has succeeded.",
    wait: "Waits for the run that it has under way, and then judges it again.",
  }),
});

const PlannedDateType = builder.objectRef<PlannedDate & { timezone: string }>("PlannedDate");
PlannedDateType.implement({
  description: "A date that a backfill would cover.",
  fields: (t) => ({
    coverage: t.string({
      ...coverageField,
      resolve: (date) => coverage({ ...date, dueAt: date.intervalEnd }, date.timezone),
    }),
    action: t.expose("action", { type: BackfillActionEnum, description: "What would be done." }),
    existingRunId: t.string({
      nullable: true,
      description: "The run that it already has: one under way, or else the newest.",
      resolve: ({ existing }) => existing?.runId,
    }),
    existingState: t.field({
      type: RunStateEnum,
      nullable: true,
      description: "Where that run stands.",
      resolve: ({ existing }) => existing?.state,
    }),
  }),
});
addIntervalFields(PlannedDateType);

const BackfillPreviewType = builder.objectRef<{ dates: PlannedDate[]; timezone: string }>("BackfillPreview").implement({
  description: "What a backfill would do.",
  fields: (t) => ({
    totalCount: t.int({ description: "How many dates the range has.", resolve: ({ dates }) => dates.length }),
    skippedCount: t.int({
      description: "How many of them it would leave alone.",
      resolve: ({ dates }) => dates.filter(({ action }) => action === "skip").length,
    }),
    dates: t.field({
      type: [PlannedDateType],
      description: "The dates, oldest first.",
      ...wholeList,
      resolve: ({ dates, timezone }, { first }, { reader }) =>
        counted(reader, firstOf(dates, first), 400).map((date) => ({ ...date, timezone })),
    }),
  }),
});

const backfillArguments = builder.args((t) => ({
  ...dagIdArgument,
  ...paramsArguments,
  start: t.string({
    required: true,
    description: "The first logical date, such as 2026-03-04, in the DAG's time zone.",
  }),
  end: t.string({ required: true, description: "The last logical date. A bare day is included whole." }),
  concurrency: t.int({ description: "How many of its runs may be under way at once. By default, 4." }),
  rerun: t.boolean({ description: "Also run the dates that have succeeded." }),
  markSuccess: t.boolean({ description: "Make the runs successful, with nothing executed." }),
}));

function backfillRequest({ encodedParams, ...request }: BackfillRequest & { encodedParams?: string }): BackfillRequest {
  return { ...request, params: givenValue("params", request.params, encodedParams) };
}

builder.queryField("backfillPreview", (t) =>
  t.field({
    type: BackfillPreviewType,
    description: "What `startBackfill` would do with each date. It refuses the same requests, and stores nothing.",
    args: backfillArguments,
    complexity: { field: 50_000 },
    async resolve(_, args, { engine, reader }) {
      const dates = await previewBackfill(engine, backfillRequest(given(args)));
      const { manifest } = await readGraph(reader, (await readDag(reader, args.dagId)).versionId);
      return { dates, timezone: manifest.timezone };
    },
  }),
);

builder.mutationFields((t) => ({
  startBackfill: t.field({
    type: BackfillType,
    description:
      "Stores a backfill, whose runs are then made a few at a time, whether or not the DAG is paused. " +
      "While one that does just the same is under way with no failure, it gives that one.",
    args: {
      ...backfillArguments,
      requestId: t.arg.string({
        description: "A second request with the same one gives the first one's backfill, even if that has ended.",
      }),
    },
    resolve: async (_, args, { engine, caller }) =>
      findBackfill(engine.prisma, await startBackfill(engine, backfillRequest(given(args)), caller.name)),
  }),
  cancelBackfill: t.field({
    type: BackfillType,
    description: "Cancels a backfill's runs, and makes no more. One that has ended another way is a CONFLICT.",
    args: { id: t.arg.string({ required: true, description: "The backfill's id." }) },
    async resolve(_, { id }, { engine, caller }) {
      await cancelBackfill(engine, id, caller.name);
      return findBackfill(engine.prisma, id);
    },
  }),
}));
