import { invalid } from "@zonda/core/errors";
import type { Duration } from "@zonda/core/time";
import { duration, lazy, plainObject, string, wrong } from "../build/readers.ts";
import { atCallSite, callSite } from "../errors.ts";
import type { Operator } from "../operator.ts";
import type { Lazy } from "../ref.ts";
import { pythonOperator } from "./python-operator.ts";

/** The arguments of `BaseOperator` that Airflow's scheduler reads, by what says the same to Zonda's. */
const TASK_OPTIONS: Record<string, string> = {
  "the task's id": "task_id",
  "the option owner": "owner",
  "the option retries": "retries",
  "the option retryDelay": "retry_delay",
  "the option backoff": "retry_exponential_backoff max_retry_delay",
  "the option timeout": "execution_timeout",
  "the option sla": "sla",
  "the option dates": "start_date end_date",
  "the option dependsOnPast": "depends_on_past wait_for_past_depends_before_skipping",
  "the option ignoreFirstDependsOnPast": "ignore_first_depends_on_past",
  "the option waitForDownstream": "wait_for_downstream",
  "the option priority": "priority_weight weight_rule",
  "the option queue": "queue executor executor_config run_as_user",
  "the option pool": "pool",
  "the option poolSlots": "pool_slots",
  "the option triggerRule": "trigger_rule",
  "the option maxActive": "max_active_tis_per_dag task_concurrency",
  "the option concurrency of d.map": "max_active_tis_per_dagrun",
  "the option label of d.map": "map_index_template",
  "the option outlets": "outlets",
  "the option docs": "doc doc_md doc_json doc_yaml doc_rst",
  "the option displayName": "task_display_name",
  "the options onSuccess, onFailure and onRetry":
    "email email_on_retry email_on_failure on_execute_callback on_failure_callback on_success_callback on_retry_callback on_skipped_callback",
  "the DAG's defaults": "default_args",
  "the builder": "dag task_group",
};

/**
 * Runs one of Airflow's operators or sensors, of a provider or of your own. What it returns is the task's output, of the
 * type `T` that you say it has. Airflow renders no argument as a template, so write `text` or `jinja` for that.
 *
 * @example
 * d.task("copy", airflowOperator("airflow.providers.amazon.aws.operators.s3.S3ListOperator", { bucket: made.output }));
 */
export function airflowOperator<T = unknown>(classPath: string, args: Record<string, unknown> = {}): Operator<T> {
  return atCallSite(callSite(airflowOperator), "airflowOperator()", () => {
    const path = string(classPath, "the class");
    const kind = /^(?:\p{XIDC}+\.)+(\p{XIDC}+)$/u.exec(path)?.[1];
    if (!kind) throw wrong("the class", 'a module and a class, such as "operators.sales.LoadOperator"', path);
    const given = plainObject(args, "the arguments");
    for (const [option, names] of Object.entries(TASK_OPTIONS)) {
      const name = names.split(" ").find((each) => given[each] !== undefined);
      if (name) throw invalid(`Zonda schedules the task, so the argument ${name} would do nothing. Use ${option}.`);
    }
    return pythonOperator<T>(kind, { type: "operator", classPath: path }, given);
  });
}

/** An argument of `airflowOperator` that reaches Python as a `timedelta`. A Date reaches it as a `datetime`. */
export function timedelta(length: Lazy<Duration>): object {
  atCallSite(callSite(timedelta), "timedelta()", () => lazy(duration)(length, "the length"));
  return { $timedelta: length };
}
