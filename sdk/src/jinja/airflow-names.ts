import { RUN_ITSELF } from "@zonda/core/execution";
import { LIMITS } from "@zonda/core/limits";
import { Timetable } from "@zonda/core/timetable/timetable";
import { invalid } from "../build/mistake.ts";
import type { Call } from "../run/call.ts";
import { scheduleOf } from "../schedule.ts";
import { DATE_FILTERS, macros } from "./macros.ts";
import { Moment } from "./moment.ts";
import { callable, numberOf } from "./python.ts";
import { connections, forTemplate, variables, xcomPull } from "./stores.ts";

type Names = Record<string, (call: Call) => unknown>;

const logicalDate = (call: Call): Moment => Moment.of(call.order.run.logicalDate, call.dag.timezone);
const previousDate = (call: Call): Moment | null => tickBeside(call, -1);
const nextDate = (call: Call): Moment | null => tickBeside(call, 1);
const params = (call: Call): unknown => forTemplate(call.params, call.dag.timezone);

const DATES: Names = {
  logical_date: logicalDate,
  execution_date: logicalDate,
  data_interval_start: ({ order, dag }) => Moment.of(order.run.intervalStart, dag.timezone),
  data_interval_end: ({ order, dag }) => Moment.of(order.run.intervalEnd, dag.timezone),
};

/** What every template can read. Only those that it names are worked out. */
export const AIRFLOW_NAMES: Names = {
  ...DATES,
  ...Object.fromEntries(
    Object.entries(DATE_FILTERS).map(([name, write]) => [name, (call: Call) => write(logicalDate(call))]),
  ),
  prev_execution_date: previousDate,
  next_execution_date: nextDate,
  ...days("prev", previousDate),
  ...days("next", nextDate),
  ...days("yesterday", (call) => new Moment(logicalDate(call).time.minus({ days: 1 }))),
  ...days("tomorrow", (call) => new Moment(logicalDate(call).time.plus({ days: 1 }))),
  prev_data_interval_end_success: ({ order, dag }) => forTemplate(order.run.previousSuccess, dag.timezone),
  run_id: ({ run }) => run.runId,
  params,
  dag: ({ dag }) => ({ dag_id: dag.id, description: dag.description ?? null, tags: dag.tags, timezone: dag.timezone }),
  dag_run: (call) => ({
    ...Object.fromEntries(Object.entries(DATES).map(([name, read]) => [name, read(call)])),
    dag_id: call.dag.id,
    run_id: call.run.runId,
    run_type: call.run.type === "asset" ? "asset_triggered" : call.run.type,
    run_after: Moment.of(call.order.run.dueAt, call.dag.timezone),
    conf: params(call),
  }),
  task: (call) => ({ task_id: subjectOf(call), dag_id: call.dag.id }),
  ti: taskInstance,
  task_instance: taskInstance,
  task_instance_key_str: (call) => `${call.dag.id}__${subjectOf(call)}__${DATE_FILTERS.ds_nodash(logicalDate(call))}`,
  exception: ({ order }) => order.payload?.failed?.[0]?.failure.message ?? order.payload?.failure?.message ?? null,
  var: variables,
  conn: connections,
  macros: ({ dag }) => macros(dag.timezone),
  // Jinja's own.
  ...Object.fromEntries(
    Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }).map(
      ([name, value]) => [name, () => value],
    ),
  ),
  range: () => callable(["start", "stop", "step"], range),
};

function days(prefix: string, read: (call: Call) => Moment | null): Names {
  const written =
    (write: (moment: Moment) => string) =>
    (call: Call): string | null => {
      const moment = read(call);
      return moment && write(moment);
    };
  return { [`${prefix}_ds`]: written(DATE_FILTERS.ds), [`${prefix}_ds_nodash`]: written(DATE_FILTERS.ds_nodash) };
}

/** The schedule's logical date before or after this run's. With no schedule it is this run's own, as in Airflow 2. */
function tickBeside(call: Call, side: -1 | 1): Moment | null {
  const { timezone } = call.dag;
  const ticks = Timetable.of({ schedule: scheduleOf(call.dag), timezone })?.ticks;
  if (!ticks) return logicalDate(call);
  const own = call.order.run.logicalDate.getTime();
  const tick = side < 0 ? ticks.atOrBefore(own - 1) : ticks.after(own);
  return Number.isFinite(tick) ? Moment.of(new Date(tick), timezone) : null;
}

/** For a DAG's notifier, the task that is late or the first that failed. */
function subjectOf({ order: { taskId, payload } }: Call): string | null {
  return taskId === RUN_ITSELF ? (payload?.late ?? payload?.failed?.[0]?.taskId ?? null) : taskId;
}

function taskInstance(call: Call): object {
  const { dag, run, order } = call;
  return {
    dag_id: dag.id,
    task_id: subjectOf(call),
    run_id: run.runId,
    try_number: order.attempt,
    map_index: order.mapIndex,
    log_url: run.url,
    xcom_pull: xcomPull(call),
  };
}

function range(first: unknown, second: unknown, givenStep: unknown = 1): number[] {
  const [start = 0, stop = 0, step = 1] = (second === undefined ? [0, first] : [first, second, givenStep]).map(
    numberOf,
  );
  const length = Math.ceil((stop - start) / step);
  if (step === 0 || length > LIMITS.mappedElements)
    throw invalid(`the range is longer than the limit of ${LIMITS.mappedElements}.`);
  return Array.from({ length }, (_, index) => start + index * step);
}
