export { dbtBuild } from "./dbt-build.ts";
export { type DbtProject, dbtProject } from "./dbt-project.ts";
export type { DbtOptions, DbtProjectOptions, DbtSelection } from "./options.ts";
export type { DbtResult } from "./protocol.ts";
