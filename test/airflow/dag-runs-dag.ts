import { type Context, type Dag, dag, type RefTo, type Task, type TriggerRule, type Upstream } from "zonda";

type Behaviour =
  | { type: "succeed" | "fail" | "failNoRetry" | "skip" }
  | { type: "failTimes"; n: number }
  | { type: "branch"; to: string[] }
  | { type: "shortCircuit"; value: boolean }
  | { type: "returnList"; items: Behaviour[] }
  | { type: "map"; items?: Behaviour[]; from?: string };

export interface RecordedRun {
  name: string;
  tasks: { id: string; upstream: string[]; triggerRule: TriggerRule; retries: number; behaviour: Behaviour }[];
  runState: string;
  instances: Record<string, [state: string, attempts: number]>;
}

/** The DAG that a row of dag-runs.jsonl describes. */
export function dagOf({ name, tasks }: RecordedRun): Dag {
  return dag(name, { defaults: { retryDelay: "0ms" } }, (d) => {
    const edges = new Map<string, (child: string) => Upstream>();
    const lists = new Map<string | undefined, RefTo<Behaviour[]>>();
    for (const { id, upstream, triggerRule, retries, behaviour } of tasks) {
      const options = { after: upstream.flatMap((from) => edges.get(from)?.(id) ?? []), triggerRule, retries };
      if (behaviour.type === "branch") {
        const branch = d.task(id, options, () => behaviour.to);
        edges.set(id, (child) => branch.is(child));
      } else if (behaviour.type === "shortCircuit") {
        const gate = d.task(id, options, () => behaviour.value);
        edges.set(id, () => gate.is(true));
      } else if (behaviour.type === "returnList") {
        const list = d.task(id, options, () => behaviour.items);
        lists.set(id, list.output);
        edges.set(id, () => list);
      } else {
        const over = behaviour.type === "map" && (behaviour.items ?? lists.get(behaviour.from));
        const task: Task<unknown> = over
          ? d.map(id, { ...options, over }, (ctx) => behave(ctx.item, ctx))
          : d.task(id, options, (ctx) => behave(behaviour, ctx));
        edges.set(id, () => task);
      }
    }
  });
}

function behave(behaviour: Behaviour, { attempt, skip, fail }: Context): void {
  if (behaviour.type === "skip") skip();
  if (behaviour.type === "failNoRetry") fail("It fails for good.");
  if (behaviour.type === "fail" || (behaviour.type === "failTimes" && attempt <= behaviour.n)) {
    throw new Error("It fails.");
  }
}
