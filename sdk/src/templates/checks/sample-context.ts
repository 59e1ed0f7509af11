import { UNMAPPED } from "@zonda/core/runs";
import type { TemplateContext } from "../airflow/context.ts";
import { airflowConnection } from "../airflow/stores.ts";
import { errorMessage, Unavailable } from "../errors.ts";
import type { PyObject } from "../python/values.ts";

/** A made-up run, in which each name has a value of its usual type, and whatever would be fetched is null. */
export interface SampleContext extends TemplateContext {
  /** Present if the DAG's params can have no others. */
  paramNames: string[] | undefined;
}

interface SampleOptions extends Pick<SampleContext, "dag" | "paramNames"> {
  taskId: string;
  /** Any task of the DAG. */
  failedTaskId: string;
  /** Throws if `taskId` may not pull an XCom from that task. */
  checkPull: (sourceId: string) => unknown;
}

export function sampleConnection(): PyObject {
  return airflowConnection({ id: "", type: "", extra: {}, uri: "" });
}

/** For the templates of one task and its notifiers, or of the DAG's own notifiers. */
export function sampleContext({ dag, taskId, failedTaskId, paramNames, checkPull }: SampleOptions): SampleContext {
  const date = new Date("2024-01-15T12:00:00Z");
  const dates = { logicalDate: date, intervalStart: date, intervalEnd: date, dueAt: date, previousSuccess: date };
  const ended = { state: "failed", startedAt: date.getTime(), endedAt: date.getTime() } as const;
  return {
    dag,
    execution: {
      executionId: "",
      call: "onFailure",
      taskId,
      mapIndex: UNMAPPED,
      attempt: 1,
      payload: {
        failed: [{ taskId: failedTaskId, failure: { name: "Error", message: "" } }],
        standing: { run: ended, task: { ...ended, attempt: 1, mapIndex: UNMAPPED } },
      },
      run: {
        key: "",
        dagId: dag.id,
        runId: "",
        type: "manual",
        ...dates,
        startedAt: date,
        assets: [],
        url: "",
        params: "",
      },
    },
    params: {},
    paramNames,
    lookups: {
      variable: () => null,
      jsonVariable: () => null,
      connection: sampleConnection,
      xcom(sourceId) {
        try {
          checkPull(sourceId);
          return { value: null, isOfMany: false };
        } catch (error) {
          throw new Unavailable(errorMessage(error));
        }
      },
    },
  };
}
