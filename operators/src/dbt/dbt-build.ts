import type { Lazy, Operator } from "@zonda/sdk";
import { includeFolderFor, makeOperator, read } from "@zonda/sdk/operator-kit";
import {
  COLOR,
  type DbtOptions,
  type DbtSelection,
  FIXED_READERS,
  RUN_READERS,
  runArguments,
  SELECTION_READERS,
} from "./options.ts";
import type { DbtResult } from "./protocol.ts";
import { storeProject } from "./stored-project.ts";

/**
 * One task for the whole of `dbt build`. dbt does not run as the DAG loads, so the selection may hold Refs.
 *
 * @example
 * d.task("dbt", dbtBuild({ dir: "../shop", connection: "warehouse", vars: { day: d.run.ds } }));
 */
export function dbtBuild(
  options: DbtOptions & { [K in keyof DbtSelection]: Lazy<DbtSelection[K]> },
): Operator<DbtResult[]> {
  return makeOperator(dbtBuild, "dbt", () => {
    const given = read.optionsAtLoad({ ...FIXED_READERS, ...RUN_READERS, ...SELECTION_READERS })(options, "options");
    const project = storeProject(given, (dir) => includeFolderFor(dbtBuild, dir));
    return {
      color: COLOR,
      args: runArguments(given),
      run: async (args, ctx) => (await import("./run-dbt.ts")).runDbt(project, args, ctx),
    };
  });
}
