import type { Manifest } from "@zonda/core/dags";
import type { Failure } from "@zonda/core/errors";
import type { AirflowPython, PythonCallOptions } from "../python/index.ts";
import { refuseUnknownInlets } from "./assets.ts";
import type { DagFacts } from "./facts.ts";
import { PythonDagError } from "./load-error.ts";
import { manifestOf } from "./manifest.ts";

export type Described =
  | {
      type: "described";
      manifests: Manifest[];
      facts: DagFacts[];
      /** The user's modules that were imported, from the DAG folder. */
      files: string[];
      /** Mistakes that Airflow only logs at load. */
      warnings: Failure[];
    }
  | { type: "failure"; failure: Failure };

type Answer = { dags: DagFacts[]; files: string[] } | { failure: Failure };

/** Parses one file of a Python folder, which is given from the DAG folder. */
export async function describePythonFile(
  python: AirflowPython,
  folder: string,
  file: string,
  options: PythonCallOptions,
): Promise<Described> {
  const result = await python.call({ name: "describe", folder, input: { file } }, options);
  if (result.type === "failure") return result;
  const answer = result.value as unknown as Answer;
  if ("failure" in answer) return { type: "failure", failure: answer.failure };
  const { dags, files } = answer;
  try {
    refuseUnknownInlets(dags);
    const manifests = dags.map((dag) => manifestOf(dag, file));
    return { type: "described", manifests, facts: dags, files, warnings: dags.flatMap(missingTemplates) };
  } catch (error) {
    if (!(error instanceof PythonDagError)) throw error;
    return { type: "failure", failure: { name: "DagError", message: error.message, source: error.source } };
  }
}

function missingTemplates({ tasks }: DagFacts): Failure[] {
  return tasks.flatMap(({ id, source, missingTemplates: names }) =>
    names.map((name) => ({
      name: "TemplateNotFound",
      message: `Task "${id}" will fail: ${JSON.stringify(name)} ends as a template file does, and there is no such file. If it is not meant as one, add a space at its end.`,
      source,
    })),
  );
}
