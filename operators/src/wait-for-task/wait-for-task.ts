import type { Dag, Duration, Operator, TaskState, WaitOptions } from "@zonda/sdk/index";
import {
  blueprintOf,
  boolean,
  dagIdOf,
  duration,
  identifier,
  invalid,
  isDag,
  layoutOf,
  listOf,
  makeOperator,
  oneOf,
  options as optionsOf,
  type Reader,
  required,
  RUN_STATES,
  suggestion,
  TASK_STATES,
  WAIT_READERS,
  waitPolicy,
} from "@zonda/sdk/operator-kit";

const signedDuration: Reader<number> = (value, name) =>
  typeof value === "string" && value.startsWith("-") ? 0 - duration(value.slice(1), name) : duration(value, name);

const readTarget = optionsOf({
  dag: dagIdOf,
  task: identifier,
  offset: signedDuration,
  allowed: listOf(oneOf(TASK_STATES)),
  failed: listOf(oneOf(TASK_STATES)),
  clearWithIt: boolean,
});

/**
 * Waits for a task or a run of another DAG: that of its last scheduled logical date at or before this run's or, if it runs
 * more often, all those in this run's interval.
 */
export function waitForTask(
  target: {
    /** The other DAG, or its id. */
    dag: Dag | string;
    /** Default the whole run. */
    task?: string;
    /** How far back to look or, as in "-23h", how far ahead. Default none. */
    offset?: Duration;
    /** The states that end the wait in success. Default ["success"]. */
    allowed?: TaskState[];
    /** The states that fail this task. Default none: it waits on, for someone to repair the target. */
    failed?: TaskState[];
    /** Clearing the target clears this task and what is below it. */
    clearWithIt?: boolean;
  },
  options: WaitOptions = {},
): Operator<void> {
  return makeOperator(waitForTask, "waitForTask", () => {
    const given = readTarget(target, "options");
    const { task: taskId, offset: offsetMs = 0, allowed = ["success"], failed = [], clearWithIt = false } = given;
    const dagId = required(given.dag, "dag");
    checkStates(allowed, failed, taskId);
    return {
      args: { ...target, dag: dagId },
      wait: { type: "task", dagId, taskId, offsetMs, allowed, failed, clearWithIt },
      waiting: waitPolicy(optionsOf(WAIT_READERS)(options, "options")),
      onlyWaits: true,
      verify() {
        if (taskId === undefined || !isDag(target.dag)) return;
        const { tasks } = layoutOf(blueprintOf(target.dag));
        if (tasks.has(taskId)) return;
        throw invalid(`the DAG "${dagId}" has no task "${taskId}" to wait for.${suggestion(taskId, tasks.keys())}`);
      },
    };
  });
}

function checkStates(allowed: TaskState[], failed: TaskState[], taskId: string | undefined): void {
  if (allowed.length === 0) throw invalid("allowed is empty, so the wait could never succeed.");
  const inBoth = allowed.find((state) => failed.includes(state));
  if (inBoth) throw invalid(`"${inBoth}" is in both allowed and failed.`);
  const ofTasks = [...allowed, ...failed].find((state) => !RUN_STATES.some((each) => each === state));
  if (ofTasks && taskId === undefined) throw invalid(`a run is never "${ofTasks}". Name a task, or a state of a run.`);
}
