import { LIMITS } from "@zonda/core/limits";
import type { TaskFacts } from "./facts.ts";
import { reading, unsupported } from "./load-error.ts";

/** Each task's own weight, with that of all the tasks on the side that its rule names. Upstream tasks come first. */
export function prioritiesOf(tasks: readonly TaskFacts[]): Map<string, number> {
  const downstream = new Map(tasks.map(({ id }): [string, string[]] => [id, []]));
  for (const { id, upstream } of tasks) for (const from of upstream) downstream.get(from)?.push(id);
  const rules = new Map(tasks.map((task) => [task, reading("Task", task, () => ruleOf(task))]));
  const used = new Set(rules.values());
  const sums: Record<string, Map<string, number> | false> = {
    upstream: used.has("upstream") && weightsReached(tasks, ({ upstream }) => upstream),
    downstream: used.has("downstream") && weightsReached(tasks.toReversed(), ({ id }) => downstream.get(id) ?? []),
  };
  return new Map(
    Array.from(rules, ([{ id, weight }, rule]) => {
      const total = weight + ((sums[rule] || undefined)?.get(id) ?? 0);
      return [id, Math.max(-LIMITS.priority, Math.min(total, LIMITS.priority))];
    }),
  );
}

function ruleOf({ weightRule }: TaskFacts): string {
  const name = weightRule.replace(/^(?:.*\.)?_(\w+)PriorityWeightStrategy$/, "$1").toLowerCase();
  if (["absolute", "upstream", "downstream"].includes(name)) return name;
  throw unsupported(`The custom weight_rule ${weightRule}`);
}

/** Each task comes after its relatives. What it reaches is a set of bits, so a task on two paths counts once. */
function weightsReached(tasks: readonly TaskFacts[], relativesOf: (task: TaskFacts) => string[]): Map<string, number> {
  const reached = new Map<string, { bits: bigint; sum: number }>();
  const sums = new Map<string, number>();
  for (const [position, task] of tasks.entries()) {
    const relatives = relativesOf(task).flatMap((id) => reached.get(id) ?? []);
    const [first = { bits: 0n, sum: 0 }] = relatives;
    const bits = relatives.reduce((all, each) => all | each.bits, 0n);
    const more = (bits ^ first.bits).toString(2);
    let { sum } = first;
    for (let at = more.indexOf("1"); at >= 0; at = more.indexOf("1", at + 1)) {
      sum += tasks[more.length - 1 - at]?.weight ?? 0;
    }
    sums.set(task.id, sum);
    reached.set(task.id, { bits: bits | (1n << BigInt(position)), sum: sum + task.weight });
  }
  return sums;
}
