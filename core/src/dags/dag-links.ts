import { assetConditionOf, assetsIn } from "./asset-condition.ts";
import type { Manifest } from "./manifest.ts";

/** How a DAG is tied to assets, by URI, and to other DAGs, by id. */
export interface DagLinks {
  consumes: string[];
  produces: string[];
  waitsFor: string[];
  triggers: string[];
}

export function linksOf({ schedule, tasks }: Manifest): DagLinks {
  const distinct = (names: string[]): string[] => [...new Set(names)];
  return {
    consumes: assetsIn(assetConditionOf(schedule)),
    produces: distinct(tasks.flatMap(({ outlets = [] }) => outlets)),
    waitsFor: distinct(
      tasks.flatMap(({ work }) => (work.type === "wait" && work.wait.type === "task" ? work.wait.dagId : [])),
    ),
    triggers: distinct(tasks.flatMap(({ triggers }) => triggers ?? [])),
  };
}
