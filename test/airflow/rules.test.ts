import type { Execution } from "@zonda/core/planner";
import { expect, test } from "vitest";
import { recordedRows } from "./rows.ts";
import { comparable, manifestOf, type RecordedRules, Replay } from "./rules/replay.ts";

const rows = recordedRows<RecordedRules>("rules.jsonl");

const ways: { byEdges: boolean; pick: (calls: Execution[]) => Execution | undefined }[] = [
  { byEdges: false, pick: (calls) => calls[0] },
  { byEdges: true, pick: (calls) => calls.at(-1) },
];

test.each(rows)("the planner ends the DAG of seed $seed as Airflow $airflow does", (row) => {
  for (const { byEdges, pick } of ways) {
    const replay = new Replay(row.tasks, manifestOf(row.tasks, byEdges));
    expect(comparable(replay.play(pick), row)).toEqual(comparable(row.ends, row));
    if (!row.clear) continue;
    replay.clear(row.clear.taskId, row.clear.downstream);
    expect(comparable(replay.play(pick, true), row), "after the clear").toEqual(comparable(row.clear.ends, row));
  }
});
