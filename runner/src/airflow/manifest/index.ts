export { type Described, describePythonFile } from "./describe-file.ts";
export type { DagFacts, TaskFacts } from "./facts.ts";
