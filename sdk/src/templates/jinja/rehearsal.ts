import type { StandardJSONSchemaV1, StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { RUN_ITSELF, UNMAPPED } from "@zonda/core/runs/execution";
import { isPlainObject } from "@zonda/core/values/storable";
import type { Blueprint } from "../../authoring/build/blueprint.ts";
import { layoutOf } from "../../authoring/build/layout.ts";
import { isError } from "../../runtime/to-failure.ts";
import type { Setting } from "./airflow-names.ts";
import type { PyObject } from "./python.ts";
import { airflowConnection, sourceFinder, storesFrom } from "./stores.ts";
import { Unavailable } from "./template-error.ts";

/** A made-up run, in which each name has a value of its usual type, and whatever would be fetched is null. */
export interface Rehearsal extends Setting {
  /** Present if the DAG's params can have no others. */
  paramNames: string[] | undefined;
}

const knownFields = new WeakMap<Schema, string[] | undefined>();

export function sampleConnection(): PyObject {
  return airflowConnection({ id: "", type: "", extra: {}, uri: "" });
}

/** For the templates of one task and its notifiers, or of the DAG's own notifiers. */
export function rehearsalOf(dag: Blueprint, taskId: string): Rehearsal {
  const date = new Date("2024-01-15T12:00:00Z");
  const dates = { logicalDate: date, intervalStart: date, intervalEnd: date, dueAt: date, previousSuccess: date };
  const ended = { state: "failed", startedAt: date.getTime(), endedAt: date.getTime() } as const;
  const [first = RUN_ITSELF] = layoutOf(dag).tasks.keys();
  const findSource = sourceFinder(dag, taskId);
  return {
    dag,
    order: {
      executionId: "",
      call: "onFailure",
      taskId,
      mapIndex: UNMAPPED,
      attempt: 1,
      payload: {
        failed: [{ taskId: first, failure: { name: "Error", message: "" } }],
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
    paramNames: dag.params && fieldsOf(dag.params),
    stores: storesFrom({
      variable: () => null,
      jsonVariable: () => null,
      connection: sampleConnection,
      xcom(sourceId) {
        try {
          findSource(sourceId);
          return { value: null, isOfMany: false };
        } catch (error) {
          throw isError(error) ? new Unavailable(error.message) : error;
        }
      },
    }),
  };
}

/** Those of what the schema gives, if it says that there are no others. */
function fieldsOf(schema: Schema & { "~standard": Partial<StandardJSONSchemaV1.Props> }): string[] | undefined {
  if (knownFields.has(schema)) return knownFields.get(schema);
  let fields: string[] | undefined;
  try {
    const { properties, additionalProperties, patternProperties } =
      schema["~standard"].jsonSchema?.output({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } }) ??
      {};
    if (additionalProperties === false && !patternProperties && isPlainObject(properties))
      fields = Object.keys(properties);
  } catch {
    // A schema need not be able to describe itself.
  }
  knownFields.set(schema, fields);
  return fields;
}
