import type { DagFile, LoadedFile, Manifest } from "@zonda/core/dags";
import { describePosition, type Failure } from "@zonda/core/errors";
import type { PythonUse } from "@zonda/core/runs";
import type { Json, PythonResult } from "../python/index.ts";
import { operatorFailure, operatorsToCheck } from "./check-operators.ts";
import { withReplacedParts } from "./replaced-parts.ts";

export interface PythonSide {
  load(path: string): Promise<DagFile>;
  checkOperators(input: Json): Promise<PythonResult>;
}

/** Checks what a TypeScript file's DAGs leave to Python, and completes their manifests. */
export async function loadUses(
  file: LoadedFile,
  uses: readonly PythonUse[],
  python: PythonSide,
): Promise<LoadedFile | Failure> {
  const operators = uses.filter((use) => use.type === "operator");
  if (operators[0]) {
    const result = await python.checkOperators(operatorsToCheck(operators));
    if (result.type === "failure") return blamedOn(operators[0], "Its operator can't be checked", result.failure);
    const failure = operatorFailure(operators, result.value, file.manifests);
    if (failure) return failure;
  }
  const originals = new Map<string, DagFile>();
  const manifests: Manifest[] = [];
  const warnings = [...(file.warnings ?? [])];
  for (const given of file.manifests) {
    const { dagId, replaces, source } = given;
    const own = uses.filter((use) => use.dagId === dagId);
    const manifest = own.some(({ type }) => type !== "params") ? { ...given, pythonFolder: "" } : given;
    const first = own.find(({ type }) => type !== "operator" && type !== "params");
    if (!first || replaces === undefined) {
      manifests.push(manifest);
      continue;
    }
    const loaded = originals.get(replaces) ?? (await python.load(replaces));
    originals.set(replaces, loaded);
    if ("failure" in loaded) return blamedOn(first, `It needs ${replaces}, which can't be loaded`, loaded.failure);
    const original = loaded.manifests.find((each) => each.dagId === dagId);
    if (!original) return { name: "DagError", message: `DAG "${dagId}": ${replaces} has no DAG of this id.`, source };
    const completed = withReplacedParts(manifest, original, own);
    if ("failure" in completed) return completed.failure;
    manifests.push(completed.manifest);
    warnings.push(...completed.warnings);
  }
  return { ...file, manifests, ...(warnings.length > 0 && { warnings }) };
}

function blamedOn({ dagId, taskId, source }: PythonUse, what: string, cause: Failure): Failure {
  const subject = taskId === undefined ? `DAG "${dagId}"` : `Task "${taskId}"`;
  const place = cause.source && cause.source.line > 1 ? ` (${describePosition(cause.source)})` : "";
  return { name: "DagError", message: `${subject}: ${what}${place}. ${cause.message}`, source };
}
