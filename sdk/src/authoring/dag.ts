import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Dag } from "@zonda/core/dags";
import { DEFINITION, readDefinition } from "./build/definition.ts";
import type { Builder } from "./builder.ts";
import type { DagOptions } from "./dag-options.ts";
import type { DagOutput, ReturnedTasks } from "./dag-output.ts";
import { callSite } from "./errors.ts";

export type { Dag };

/**
 * Defines a DAG. Every one that a file exports is loaded, alone or in an array.
 *
 * `build` only lays out the tasks. It is called later, in each process that needs the DAG, so it must add the same
 * tasks every time, and can't be async. The tasks and Refs that it returns, alone or in objects and lists, are a run's output.
 *
 * @example
 * export const hello = dag("hello", {}, (d) => {
 *   const name = d.task("name", () => "world");
 *   d.task("greet", { input: name.output }, ({ input }) => console.log(`Hello, ${input}`));
 * });
 */
export function dag<S extends Schema = Schema<{}>, const R = unknown>(
  id: string,
  options: DagOptions<S>,
  build: (d: Builder<Schema.InferOutput<S>>) => R extends Promise<unknown> ? "A builder can't be async" : R,
): Dag<Schema.InferInput<S>, DagOutput<R>, ReturnedTasks<R>>;
export function dag(id: string, options: unknown, build: unknown): { readonly id: string } {
  return Object.defineProperty({ id }, DEFINITION, { value: readDefinition(id, options, build, callSite(dag)) });
}
