import type { TemplateDag } from "../../templates/airflow/context.ts";
import type { DagDefinition } from "../build/definition.ts";
import { policySpec } from "../build/policy.ts";
import { taskGraphOf } from "../build/task-graph.ts";
import { scheduleOf } from "../schedule.ts";

export function templateDag(dag: DagDefinition): TemplateDag {
  const { id, displayName, description, tags, timezone } = dag;
  return {
    id,
    displayName,
    description,
    tags,
    timezone,
    schedule: () => scheduleOf(dag),
    task(taskId) {
      const task = taskId === null ? undefined : taskGraphOf(dag).tasks.get(taskId);
      return { ...policySpec(task?.policy ?? dag.defaults), kind: task ? (task.operation?.kind ?? "code") : null };
    },
  };
}
