import type { Execution } from "@zonda/core/planner";
import { expect, test } from "vitest";
import { recordedRows } from "./rows.ts";
import { type Ends, manifestOf, type RecordedRules, Replay } from "./rules/replay.ts";

const rows = recordedRows<RecordedRules>("rules.jsonl");

/** Whether a map that never ran has its elements or one instance for them all is no difference. */
function comparable({ run, tasks }: Ends, { tasks: recorded }: RecordedRules): Ends {
  const entries = recorded
    .filter(({ group }) => !group)
    .map(({ id }) => {
      // Airflow has no instance of a task outside its dates, and leaves what then can't start without a state.
      const states = (tasks[id] ?? ["skipped"]).map((state) => state ?? "cancelled");
      const neverRan = states.every((state) => state === states[0] && state !== "success" && state !== "failed");
      return [id, neverRan ? states.slice(0, 1) : states];
    });
  return { run, tasks: Object.fromEntries(entries) };
}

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
