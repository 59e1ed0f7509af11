import { UNMAPPED } from "../../runs/execution.ts";
import type { RunView } from "../related-instances.ts";
import type { Instance } from "../rows.ts";
import { teardownsOf } from "./relatives.ts";
import { instancesSeen } from "./watchers.ts";

/** What Airflow clears with a task: its setups and their teardowns. With a setup it clears only that one's teardowns. */
export function setupsAndTeardownsOf(view: RunView, instances: readonly Instance[]): Instance[] {
  const setups = new Set<Instance>();
  const seen = new Set<string>();
  for (const instance of instances.flatMap((one) => [one, ...tasksOfGroup(view, one)])) {
    const node = view.graph.node(instance.taskId);
    for (const setup of node.spec.role === "setup" ? [node] : (node.airflow?.setups ?? [])) {
      // Many copies share one setup, and one task may have a setup of many copies.
      const isOwn = setup.spec.mappedBy !== undefined && setup.spec.mappedBy === node.spec.mappedBy;
      const visit = `${setup.spec.id} ${isOwn ? instance.mapIndex : "all"} ${setup === node}`;
      if (seen.has(visit)) continue;
      seen.add(visit);
      for (const one of setup === node ? [instance] : instancesSeen(view, instance, setup)) setups.add(one);
    }
  }
  return [...setups].flatMap((setup) => [
    setup,
    ...teardownsOf(view.graph.node(setup.taskId)).flatMap((teardown) => instancesSeen(view, setup, teardown)),
  ]);
}

/** Edges leave the tasks of a mapped group, so what follows those follows the group, or that copy of it. */
export function tasksOfGroup(view: RunView, group: Instance): Instance[] {
  const { members, airflow } = view.graph.node(group.taskId);
  return (airflow ? members : []).flatMap((member) =>
    group.mapIndex === UNMAPPED
      ? instancesSeen(view, group, member)
      : (view.instance({ taskId: member.spec.id, mapIndex: group.mapIndex }) ?? []),
  );
}
