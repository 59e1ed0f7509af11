import type { ScheduleSpec, TaskSpec } from "@zonda/core/dags";
import type { ClaimedExecution } from "@zonda/core/runs";
import type { Lookups } from "./stores.ts";

/** What a template can know of its DAG. */
export interface TemplateDag {
  id: string;
  displayName?: string;
  description?: string;
  tags: string[];
  timezone: string;
  schedule(): ScheduleSpec | undefined;
  /** With no such task, the DAG's defaults and no kind. */
  task(taskId: string | null): Pick<TaskSpec, "retries" | "queue" | "priority" | "pool"> & { kind: string | null };
}

/** The execution that a template is rendered in. */
export interface TemplateContext {
  dag: TemplateDag;
  execution: ClaimedExecution;
  params: unknown;
  lookups: Lookups;
}
