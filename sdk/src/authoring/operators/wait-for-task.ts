import { invalid, suggestion } from "@zonda/core/errors";
import { RUN_STATES, TASK_STATES, type TaskState } from "@zonda/core/runs";
import type { Duration } from "@zonda/core/time";
import { dagIdOf, definitionOf, isDag } from "../build/definition.ts";
import {
  boolean,
  duration,
  identifier,
  listOf,
  oneOf,
  options,
  plainObject,
  type Reader,
  required,
} from "../build/readers.ts";
import { taskGraphOf } from "../build/task-graph.ts";
import type { Dag } from "../dag.ts";
import type { Operation } from "./operation.ts";

/** A task or a run of another DAG, and how it must end. */
export interface TaskTarget {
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
}

const signedDuration: Reader<number> = (value, name) =>
  typeof value === "string" && value.startsWith("-") ? 0 - duration(value.slice(1), name) : duration(value, name);

const readTarget = options({
  dag: dagIdOf,
  task: identifier,
  offset: signedDuration,
  allowed: listOf(oneOf(TASK_STATES)),
  failed: listOf(oneOf(TASK_STATES)),
  clearWithIt: boolean,
});

export function taskWait(target: unknown): Pick<Operation, "wait" | "verify"> {
  const given = readTarget(target, "options");
  const { task: taskId, offset: offsetMs = 0, allowed = ["success"], failed = [], clearWithIt = false } = given;
  const dagId = required(given.dag, "dag");
  const { dag } = plainObject(target, "options");
  checkStates(allowed, failed, taskId);
  return {
    wait: { type: "task", dagId, taskId, offsetMs, allowed, failed, clearWithIt },
    verify() {
      if (taskId === undefined || !isDag(dag)) return;
      const { tasks } = taskGraphOf(definitionOf(dag));
      if (tasks.has(taskId)) return;
      throw invalid(`the DAG "${dagId}" has no task "${taskId}" to wait for.${suggestion(taskId, tasks.keys())}`);
    },
  };
}

function checkStates(allowed: TaskState[], failed: TaskState[], taskId: string | undefined): void {
  if (allowed.length === 0) throw invalid("allowed is empty, so the wait could never succeed.");
  const inBoth = allowed.find((state) => failed.includes(state));
  if (inBoth) throw invalid(`"${inBoth}" is in both allowed and failed.`);
  const ofTasks = [...allowed, ...failed].find((state) => !RUN_STATES.some((each) => each === state));
  if (ofTasks && taskId === undefined) throw invalid(`a run is never "${ofTasks}". Name a task, or a state of a run.`);
}
