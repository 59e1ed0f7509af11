// The parts that a DAG still takes from the Python DAG that it `replaces`.
import type { Schedule } from "../dag-options.ts";
import type { Notifier } from "../notifier.ts";
import type { Operator } from "../operator.ts";
import { marked } from "./marks.ts";
import { pythonOperator } from "./python-operator.ts";

/** Runs the task of the same id in the Python DAG that this one `replaces`. Say what it returns with `T`. */
export function pythonTask<T = unknown>(): Operator<T> {
  return pythonOperator<T>("pythonTask", { type: "task" });
}

/** A notifier that calls the Python callbacks for its event, of the DAG or of the task of the same id. */
export function pythonCallbacks(): Notifier {
  return pythonOperator("pythonCallbacks", { type: "callbacks" });
}

/** For `over`: the elements that Python expands the task or the group of the same id to. Only Python can read them. */
export function pythonElements(): readonly never[] {
  return marked([], "elements");
}

/** The Python DAG's schedule, with its time zone, start, end and catch-up. For one that `schedule` has no form for. */
export function pythonSchedule(): Schedule {
  return marked({ dates: [] }, "schedule");
}
