import {
  type AssetCondition,
  assetConditionOf,
  assetsIn,
  describeCondition,
  type ScheduleSpec,
} from "@zonda/core/dags";
import { coverage } from "@zonda/core/time";
import { describeSchedule, type Scheduled, type ScheduledRun } from "@zonda/core/timetable";
import { commands } from "@zonda/engine/access";
import { readAwaitedAssets } from "@zonda/engine/assets";
import type { DagRow } from "@zonda/engine/dags";
import { fromJson } from "@zonda/engine/database";
import { readNextRuns } from "@zonda/engine/schedules";
import { counted } from "../limits.ts";
import { dagIdArgument } from "./arguments.ts";
import { builder } from "./builder.ts";
import { DagType } from "./dag.ts";
import { addIntervalFields, coverageField } from "./interval.ts";
import { described } from "./scalars.ts";

const DEFAULT_NEXT_RUNS = 5;

type Schedule = ScheduleSpec & { timezone: string };

const ScheduleKindEnum = builder.enumType("ScheduleKind", {
  description: "The form of a schedule.",
  values: described<Schedule["type"]>(["cron", "at", "every", "dates", "once", "assets"], {
    cron: "A run covers the time from one tick to the next, and is due at its end.",
    at: "A run is due at each tick, which is its logical date.",
    every: "As `cron`, with intervals of one length.",
    dates: "A run is due at each of a list of dates.",
    once: "One run.",
    assets: "A run is made when assets are updated.",
  }),
});

const dateOrNull = (instant: string | undefined): Date | null => (instant === undefined ? null : new Date(instant));

const ScheduleType = builder.objectRef<Schedule>("Schedule").implement({
  description: "When a DAG's runs are made.",
  fields: (t) => ({
    kind: t.field({
      type: ScheduleKindEnum,
      description: "Its form. For assets or a time, that of the time.",
      resolve: ({ type }) => type,
    }),
    description: t.string({
      description: 'In words, such as "At 02:00, every day (Europe/Zurich)".',
      resolve: (schedule) => describeSchedule({ schedule, timezone: schedule.timezone }),
    }),
    timezone: t.exposeString("timezone", { description: "The zone that it is read in." }),
    catchup: t.exposeBoolean("catchup", { description: "Whether missed dates all run, and not only the latest." }),
    start: t.field({
      type: "DateTime",
      nullable: true,
      description: "Its start.",
      resolve: (s) => dateOrNull(s.start),
    }),
    end: t.field({ type: "DateTime", nullable: true, description: "Its end.", resolve: (s) => dateOrNull(s.end) }),
    expression: t.string({
      nullable: true,
      description: "For `cron` and `at`, the expression or preset. Several are separated by semicolons.",
      resolve: (schedule) => ("expression" in schedule ? [schedule.expression].flat().join("; ") : null),
    }),
    everyMs: t.float({
      nullable: true,
      description: "For `every`, the length of an interval.",
      resolve: (schedule) => (schedule.type === "every" ? schedule.ms : null),
    }),
    dates: t.field({
      type: ["DateTime"],
      nullable: true,
      description: "For `dates`, all of them.",
      resolve: (schedule, _, { session }) =>
        schedule.type === "dates" ? counted(session, schedule.dates, 100).map((date) => new Date(date)) : null,
    }),
    needsAllAssets: t.boolean({
      nullable: true,
      description: "If it has assets, whether a run waits for all of its list of them, and not for any.",
      resolve(schedule) {
        const condition = assetConditionOf(schedule);
        return condition && condition.when === "all";
      },
    }),
  }),
});

const AwaitedAssetsType = builder.objectRef<AssetCondition>("AwaitedAssets").implement({
  description: "The updates that a DAG still needs before assets start a run.",
  fields: (t) => ({
    uris: t.stringList({ description: "The assets whose update would bring that nearer.", resolve: assetsIn }),
    description: t.string({ description: 'In words, such as "all of a, (any of b, c)".', resolve: describeCondition }),
  }),
});

const UpcomingRunType = builder.objectRef<ScheduledRun & { timezone: string }>("UpcomingRun");
UpcomingRunType.implement({
  description: "A run that the schedule is to make.",
  fields: (t) => ({
    dueAt: t.expose("dueAt", { type: "DateTime", description: "When it is to start." }),
    coverage: t.string({ ...coverageField, resolve: (run) => coverage(run, run.timezone) }),
  }),
});
addIntervalFields(UpcomingRunType);

/** The cursor has it, so a list of DAGs reads no manifest. */
function scheduleOf({ cursor }: DagRow): Schedule | undefined {
  const stored = fromJson<Scheduled | null>(cursor);
  return stored?.schedule && { ...stored.schedule, timezone: stored.timezone };
}

builder.prismaObjectFields(DagType, (t) => ({
  schedule: t.field({
    type: ScheduleType,
    nullable: true,
    description: "Null if its runs are only triggered.",
    resolve: scheduleOf,
  }),
  paused: t.exposeBoolean("paused", {
    description: "Whether its schedule is switched off. Triggers and backfills run regardless.",
  }),
  pausedReason: t.exposeString("pausedReason", {
    nullable: true,
    description: "Why it is paused, if it was Zonda that paused it.",
  }),
  maxConsecutiveFailedRuns: t.exposeInt("maxConsecutiveFailedRuns", {
    nullable: true,
    description: "After how many failed runs in a row its schedule is paused.",
  }),
  nextDueAt: t.expose("nextDueAt", {
    type: "DateTime",
    nullable: true,
    description: "When its next scheduled run is due. Null if it is paused, or has none to come.",
  }),
  awaitedAssets: t.field({
    type: AwaitedAssetsType,
    nullable: true,
    description: "Null if no assets schedule it, or it has all the updates that it needs.",
    resolve(dag, _, { session }) {
      const condition = assetConditionOf(scheduleOf(dag));
      return condition && readAwaitedAssets(session, dag.id, condition);
    },
  }),
  nextRuns: t.field({
    type: [UpcomingRunType],
    description: "The runs that its schedule will make next. If it is paused, those that unpausing it now would bring.",
    args: { count: t.arg.int({ description: `How many. By default, ${DEFAULT_NEXT_RUNS}.` }) },
    // It is worked out for each DAG by itself. A list of DAGs has `nextDueAt`.
    complexity: ({ count }) => ({ field: 1_000, multiplier: Math.max(0, count ?? DEFAULT_NEXT_RUNS) }),
    async resolve(dag, { count }, { session }) {
      const timezone = scheduleOf(dag)?.timezone ?? "UTC";
      return (await readNextRuns(session, dag.id, count ?? DEFAULT_NEXT_RUNS)).map((run) => ({ ...run, timezone }));
    },
  }),
}));

builder.mutationFields((t) => ({
  pauseDag: t.field({
    type: DagType,
    description: "Switches a DAG's schedule off. Runs that are already made go on.",
    args: dagIdArgument,
    resolve: (_, args, { session }) => commands.pauseDag(session, args),
  }),
  unpauseDag: t.field({
    type: DagType,
    description: "Switches a DAG's schedule on.",
    args: dagIdArgument,
    resolve: (_, args, { session }) => commands.unpauseDag(session, args),
  }),
}));
