import type { Manifest } from "@zonda/core/dags";
import { type Failure, suggestion } from "@zonda/core/errors";
import type { PythonUse } from "@zonda/core/runs";
import type { Json } from "../python/index.ts";
import { operatorInput } from "./operator-input.ts";

export type OperatorUse = Extract<PythonUse, { type: "operator" }>;

/** What calls/check_operator.py says of one. `strangers` are the arguments that no constructor of it names. */
type Finding = { failure?: { name: string; message: string }; names?: string[]; strangers?: string[]; skips?: boolean };

export function operatorsToCheck(uses: readonly OperatorUse[]): Json {
  return uses.map((use) => ({ ...operatorInput(use), unknown: use.unknown }));
}

/** Of the first that is wrong, at its line in TypeScript. */
export function operatorFailure(
  uses: readonly OperatorUse[],
  findings: Json,
  manifests: readonly Manifest[],
): Failure | undefined {
  for (const [index, { dagId, taskId, classPath, source }] of uses.entries()) {
    const fault = faultOf(
      (findings as readonly Finding[])[index] ?? {},
      manifests.find((each) => each.dagId === dagId)?.rules,
    );
    if (fault) return { name: "DagError", message: `Task "${taskId}": ${classPath}: ${fault}`, source };
  }
  return undefined;
}

function faultOf(
  { failure, names = [], strangers = [], skips }: Finding,
  rules: Manifest["rules"],
): string | undefined {
  const [stranger] = strangers;
  if (stranger !== undefined) return `it has no argument "${stranger}".${suggestion(stranger, names)}`;
  if (failure) return `${failure.name}: ${failure.message}`;
  return skips && !rules ? `it skips other tasks, which needs rules: "airflow" among the DAG's options.` : undefined;
}
