import { expect, test } from "vitest";
import { evaluateTriggerRule, TRIGGER_RULES } from "../../core/src/dags/trigger-rules.ts";
import { recordedRows } from "./rows.ts";

const rows = recordedRows("trigger-rules.jsonl");

test.each(TRIGGER_RULES)("%s gives Airflow's verdicts", (rule) => {
  const recorded = rows.filter((row) => row.rule === rule);
  const judged = recorded.map(({ upstream }) => {
    const count = (state) => upstream.filter((one) => one === state).length;
    const counts = {
      success: count("success"),
      failed: count("failed"),
      skipped: count("skipped"),
      upstreamFailed: count("upstream_failed"),
    };
    return { rule, upstream, verdict: evaluateTriggerRule(rule, counts, upstream.length) };
  });
  expect(recorded).toHaveLength(55);
  expect(judged).toEqual(recorded);
});

test.each(TRIGGER_RULES)("%s runs a task that has no upstream", (rule) => {
  expect(evaluateTriggerRule(rule, { success: 0, failed: 0, skipped: 0, upstreamFailed: 0 }, 0)).toBe("run");
});
