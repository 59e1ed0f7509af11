import { randomUUID } from "node:crypto";
import { labelsOfRun, runKeyOf } from "@zonda/core/dags";
import type { RunFacts } from "@zonda/core/runs";
import { manualInterval } from "@zonda/core/timetable";
import type { LocalRunOptions } from "./options.ts";

/** What a trigger would make of the same params and date. */
export function manualRun({ manifest, params, clock, logicalDate, labels, facts }: LocalRunOptions): RunFacts {
  const now = clock.now();
  return {
    dagId: manifest.dagId,
    runId: `manual__${now.toISOString()}`,
    type: "manual",
    ...manualInterval(manifest, logicalDate, now),
    dueAt: now,
    previousSuccess: null,
    assets: [],
    url: "",
    ...facts,
    labels: labelsOfRun(labels ?? facts?.labels, params),
    key: randomUUID(),
    perKey: runKeyOf(manifest, params) ?? undefined,
    params,
  };
}
