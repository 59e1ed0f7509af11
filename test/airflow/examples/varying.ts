// What differs between any two runs, even on one system. Each rule replaces only a value of the right form, so any
// other value still counts as a difference.
import type { Run } from "./recordings.ts";

const DATE_COMMAND = /^\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \w+ \d{4}$/;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z| ?[+-]\d\d:?\d\d)/;

type Rule = (value: unknown) => unknown;

const matching =
  (pattern: RegExp): Rule =>
  (value) =>
    typeof value === "string" ? value.replace(pattern, "<a time>") : value;
const between =
  (least: number, most: number): Rule =>
  (value) =>
    Number.isInteger(value) && Number(value) >= least && Number(value) <= most ? "<a random count>" : value;

const sorted: Rule = (value) => (Array.isArray(value) ? value.map(String).toSorted() : value);

/** By "DAG key", or else by the key alone. A key is that of an XCom, or of a field at any depth of one. */
const RULES: Record<string, Rule> = {
  "tutorial return_value": matching(DATE_COMMAND),
  "example_sensors return_value": matching(DATE_COMMAND),
  "example_bash_decorator return_value": matching(TIME),
  "example_task_state_store_mapped processed_at": matching(TIME),
  // Airflow's is in its stored form, and Zonda's API gives a date as text.
  "example_hitl_operator responded_at": (value) =>
    Reflect.get(Object(value), "__classname__") === "datetime.datetime" ? "<a time>" : matching(TIME)(value),
  // Each system has its own login.
  "example_hitl_operator responded_by_user": (value) => value && Object.keys(value).sort(),
  "example_asset_state_store_producer return_value": between(100, 5_000),
  "example_task_state_store return_value": between(100, 10_000),
  "example_task_state_store_mapped row_count": between(100, 10_000),
  "example_trigger_controller_dag trigger_run_id": matching(TIME),
  "example_trigger_controller_dag _link_TriggerDagRunLink": matching(TIME),
  // Python lists a set in any order.
  skipped: sorted,
  followed: sorted,
};

const RANDOM_BRANCHES = new Set(["example_branch_operator", "example_branch_python_operator_decorator"]);

export function comparable(dagId: string, runs: Run[] = []): Run[] {
  const text = JSON.stringify(runs, (key, value: unknown) => {
    const rule = RULES[`${dagId} ${key}`] ?? RULES[key];
    return rule ? rule(value) : value;
  });
  return JSON.parse(RANDOM_BRANCHES.has(dagId) ? asIfFirstWereChosen(text) : text) as Run[];
}

/** Each branch chooses among tasks whose ids end in a to d. The chosen letter and "a" change places. */
function asIfFirstWereChosen(text: string): string {
  const chosen = new Map(
    Array.from(text.matchAll(/"followed":\["(\w+)_([a-d])"\]/g), ([, name, letter]) => [name, letter]),
  );
  chosen.set("follow", chosen.get("branch"));
  return text.replaceAll(/"(\w+)_([a-d])"/g, (_, name: string, letter: string) => {
    const choice = chosen.get(name) ?? "a";
    return `"${name}_${letter === choice ? "a" : letter === "a" ? choice : letter}"`;
  });
}
