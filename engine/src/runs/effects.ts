import type { Changes, Execution, Run } from "@zonda/core/planner/rows";
import { topics } from "../bus/topics.ts";

/** What is to be done once a commit has gone through. Nothing is lost if it never is: the loops sweep for all of it. */
export class Effects {
  readonly toSend: (Execution & { runKey: string })[] = [];
  readonly toAnnounce = new Set<string>();

  note(before: Run, { run, instances, executions }: Changes): void {
    this.toAnnounce.add(topics.run(run.key));
    if (before.revision === 0 || before.state !== run.state) this.toAnnounce.add(topics.runs);
    if (before.wakeAt !== run.wakeAt || instances.some(({ dueAt }) => dueAt)) this.toAnnounce.add(topics.timers);
    for (const execution of executions) {
      if (execution.worker === null) this.toSend.push({ ...execution, runKey: run.key });
      else if (execution.stopping) this.toAnnounce.add(topics.worker(execution.worker));
    }
  }
}
