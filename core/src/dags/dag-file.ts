import type { Failure } from "../errors/failure.ts";
import type { Manifest } from "./manifest.ts";

/** A DAG file and all of the user's own code that it imports. Nothing in it depends on where the project is. */
export interface Bundle {
  /** Of the three below. */
  hash: string;
  code: string;
  sourceMap: string;
  /** The text of each of the user's files, by its path from the DAG folder. */
  sources: Record<string, string>;
}

/** What came of loading one file. `path` is relative to the DAG folder, with forward slashes. */
export type DagFile = LoadedFile | BrokenFile;

export interface LoadedFile {
  path: string;
  bundle: Bundle;
  /** Empty for a module that exports no DAG. */
  manifests: Manifest[];
  /** Mistakes that leave its other DAGs whole. They are shown as load errors. */
  warnings?: Failure[];
  /** What the `pythonFolder` of its manifests points to. The files of a folder share it. */
  pythonFolder?: Bundle;
}

export interface BrokenFile {
  path: string;
  failure: Failure;
}

export interface LoadError {
  file: string;
  failure: Failure;
}

/** Stands for a slow file's result until there is one. */
export const STILL_LOADING = {
  name: "StillLoading",
  message: "The file is still loading. Slow work belongs in a task.",
};

/** The name of the failure that stands for a Python file where there is no Airflow. It is an error only if that file has DAGs. */
export const PYTHON_IS_OFF = "PythonIsOff";

export function lacksAirflow(file: { path: string; failure?: Failure }): file is BrokenFile {
  return file.failure?.name === PYTHON_IS_OFF;
}
