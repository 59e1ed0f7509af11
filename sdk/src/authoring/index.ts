export { definitionOf } from "./build/definition.ts";
export { taskGraphOf } from "./build/task-graph.ts";
export { dag, type Dag } from "./dag.ts";
export { exportedDags } from "./exported-dags.ts";
export { type Derive, type IncludeSource, readTextFile, takeIncludesFrom } from "./include.ts";
export type { Locate } from "./manifest.ts";
