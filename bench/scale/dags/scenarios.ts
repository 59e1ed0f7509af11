import type { Scenario } from "../scenario.ts";
import { allDue } from "./all-due.ts";
import { fileEach, oneFactory } from "./layouts.ts";
import { loading } from "./loading.ts";
import { manyRuns } from "./many-runs.ts";

export const DAGS: Record<string, Scenario> = {
  "load-files": loading(fileEach),
  "load-factory": loading(oneFactory),
  "due-files": allDue(fileEach),
  "due-factory": allDue(oneFactory),
  "many-runs": manyRuns,
};
