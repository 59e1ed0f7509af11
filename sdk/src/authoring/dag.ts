import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Dag } from "@zonda/core/dags";
import { DEFINITION, readDefinition } from "./build/definition.ts";
import type { Builder, Edge } from "./builder.ts";
import type { DagOptions } from "./dag-options.ts";
import { callSite } from "./errors.ts";

export type { Dag };

/**
 * Defines a DAG. Every one that a file exports is loaded, alone or in an array.
 *
 * `build` only lays out the tasks. It is called later, in each process that needs the DAG, so it must add the same
 * tasks every time, and can't be async.
 *
 * @example
 * export const hello = dag("hello", {}, (d) => {
 *   const name = d.task("name", () => "world");
 *   d.task("greet", { input: name.output }, ({ input }) => console.log(`Hello, ${input}`));
 * });
 */
export function dag<S extends Schema = Schema<{}>>(
  id: string,
  options: DagOptions<S>,
  build: (d: Builder<Schema.InferOutput<S>>) => void | Edge,
): Dag<Schema.InferInput<S>>;
export function dag(id: string, options: unknown, build: unknown): { readonly id: string } {
  return Object.defineProperty({ id }, DEFINITION, { value: readDefinition(id, options, build, callSite(dag)) });
}
