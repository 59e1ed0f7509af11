import { RUN_ITSELF, type Standing, UNMAPPED } from "@zonda/core/runs/execution";
import { Timetable } from "@zonda/core/timetable/timetable";
import type { Blueprint } from "../../authoring/build/blueprint.ts";
import { layoutOf } from "../../authoring/build/layout.ts";
import { policySpec } from "../../authoring/build/policy.ts";
import type { Order } from "../../runtime/call.ts";
import { scheduleOf } from "../../authoring/schedule.ts";
import { DATE_FILTERS, macros } from "./macros.ts";
import { Moment } from "./moment.ts";
import { float } from "./numbers.ts";
import { Fields } from "./python.ts";
import { forTemplate, type Stores } from "./stores.ts";

/** The call of users' code that a template is rendered in. */
export interface Setting {
  dag: Blueprint;
  order: Order;
  params: unknown;
  stores: Stores;
}

type Names = Record<string, (setting: Setting) => unknown>;

const logicalDate = (setting: Setting): Moment => Moment.of(setting.order.run.logicalDate, setting.dag.timezone);
const previousDate = (setting: Setting): Moment | null => tickBeside(setting, -1);
const nextDate = (setting: Setting): Moment | null => tickBeside(setting, 1);
const params = (setting: Setting): unknown => forTemplate(setting.params, setting.dag.timezone);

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
    Object.entries(DATE_FILTERS).map(([name, write]) => [name, (setting: Setting) => write(logicalDate(setting))]),
  ),
  prev_execution_date: previousDate,
  next_execution_date: nextDate,
  ...days("prev", previousDate),
  ...days("next", nextDate),
  ...days("yesterday", (setting) => new Moment(logicalDate(setting).time.minus({ days: 1 }))),
  ...days("tomorrow", (setting) => new Moment(logicalDate(setting).time.plus({ days: 1 }))),
  prev_data_interval_end_success: ({ order, dag }) => forTemplate(order.run.previousSuccess, dag.timezone),
  run_id: ({ order }) => order.run.runId,
  params,
  dag: ({ dag }) =>
    new Fields(`DAG: ${dag.id}`, {
      dag_id: dag.id,
      dag_display_name: dag.id,
      description: dag.description ?? null,
      tags: dag.tags,
      timezone: dag.timezone,
    }),
  dag_run: dagRun,
  task: (setting) => new Fields(`Task: ${subjectOf(setting)}`, taskFields(setting)),
  ti: taskInstance,
  task_instance: taskInstance,
  task_instance_key_str: (setting) =>
    `${setting.dag.id}__${subjectOf(setting)}__${DATE_FILTERS.ds_nodash(logicalDate(setting))}`,
  exception,
  var: ({ stores }) => stores.var,
  conn: ({ stores }) => stores.conn,
  macros: ({ dag }) => macros(dag.timezone),
};

/** Those, and what Airflow adds for an alert. These are such common words that other templates use them too. */
export const RUN_NAMES: Names = {
  ...AIRFLOW_NAMES,
  try_number: (setting) => taskInstance(setting).attribute("try_number"),
  max_tries: (setting) => taskInstance(setting).attribute("max_tries"),
  reason: ({ order: { call, payload } }) =>
    call === "onFailure" ? (payload?.failure?.message ?? "task_failure") : call === "onSuccess" ? "success" : null,
};

function days(prefix: string, read: (setting: Setting) => Moment | null): Names {
  const written =
    (write: (moment: Moment) => string) =>
    (setting: Setting): string | null => {
      const moment = read(setting);
      return moment && write(moment);
    };
  return { [`${prefix}_ds`]: written(DATE_FILTERS.ds), [`${prefix}_ds_nodash`]: written(DATE_FILTERS.ds_nodash) };
}

/** The schedule's logical date before or after this run's. With no schedule it is this run's own, as in Airflow 2. */
function tickBeside(setting: Setting, side: -1 | 1): Moment | null {
  const { timezone } = setting.dag;
  const ticks = Timetable.of({ schedule: scheduleOf(setting.dag), timezone })?.ticks;
  if (!ticks) return logicalDate(setting);
  const own = setting.order.run.logicalDate.getTime();
  const tick = side < 0 ? ticks.atOrBefore(own - 1) : ticks.after(own);
  return Number.isFinite(tick) ? Moment.of(new Date(tick), timezone) : null;
}

/** For a DAG's notifier, the task that is late or the first that failed. */
function subjectOf({ order: { taskId, payload } }: Setting): string | null {
  return taskId === RUN_ITSELF ? (payload?.late ?? payload?.failed?.[0]?.taskId ?? null) : taskId;
}

function exception({ order: { payload } }: Setting): string | null {
  return (payload?.failed?.[0]?.failure ?? payload?.failure)?.message ?? null;
}

function dagRun(setting: Setting): Fields {
  const { dag, order } = setting;
  const { runId, type, dueAt, startedAt = dueAt } = order.run;
  const standing = order.payload?.standing?.run ?? { state: "running", startedAt: startedAt.getTime(), endedAt: null };
  return new Fields(`DagRun ${dag.id} @ ${logicalDate(setting).toString()}: ${runId}`, {
    ...Object.fromEntries(Object.entries(DATES).map(([name, read]) => [name, read(setting)])),
    ...standingFields(standing, dag.timezone),
    dag_id: dag.id,
    run_id: runId,
    run_type: type === "asset" ? "asset_triggered" : type,
    external_trigger: type === "manual",
    run_after: Moment.of(dueAt, dag.timezone),
    conf: params(setting),
  });
}

function taskFields(setting: Setting): Record<string, unknown> {
  const taskId = subjectOf(setting);
  const task = taskId === null ? undefined : layoutOf(setting.dag).tasks.get(taskId);
  const { retries, queue, priority, pool } = policySpec(task?.policy ?? setting.dag.defaults);
  return {
    dag_id: setting.dag.id,
    task_id: taskId,
    task_display_name: taskId,
    task_type: task ? (task.operation?.kind ?? "code") : null,
    retries,
    queue,
    priority_weight: priority,
    pool: pool?.name ?? null,
  };
}

function taskInstance(setting: Setting): Fields {
  const { dag, order, stores } = setting;
  const { retries, task_type, ...shared } = taskFields(setting);
  const own = { state: "running", startedAt: order.startedAt?.getTime() ?? null, endedAt: null } as const;
  const standing = order.payload?.standing?.task ?? (order.taskId === RUN_ITSELF ? undefined : { ...order, ...own });
  const { mapIndex } = standing ?? order;
  const label = `TaskInstance: ${dag.id}.${subjectOf(setting)} ${order.run.runId} [${standing?.state ?? "None"}]`;
  return new Fields(label, {
    ...shared,
    ...standingFields(standing, dag.timezone),
    run_id: order.run.runId,
    logical_date: logicalDate(setting),
    execution_date: logicalDate(setting),
    operator: task_type,
    try_number: standing?.attempt ?? order.attempt,
    max_tries: retries,
    map_index: mapIndex,
    log_url: logUrl(setting, mapIndex),
    xcom_pull: stores.xcomPull,
  });
}

/** The run's page, open at the task's log. A run with no server has none. */
function logUrl(setting: Setting, mapIndex: number): string {
  const [{ url }, task] = [setting.order.run, subjectOf(setting)];
  if (url === "" || task === null) return url;
  return `${url}?task=${encodeURIComponent(task)}${mapIndex === UNMAPPED ? "" : `&index=${mapIndex}`}`;
}

function standingFields(standing: Standing | undefined, zone: string): Record<string, unknown> {
  const { state = null, startedAt = null, endedAt = null } = standing ?? {};
  const moment = (time: number | null): Moment | null => (time === null ? null : Moment.of(new Date(time), zone));
  const duration = startedAt === null || endedAt === null ? null : float((endedAt - startedAt) / 1_000);
  return { state, start_date: moment(startedAt), end_date: moment(endedAt), duration };
}
