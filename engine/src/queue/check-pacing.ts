import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";

const BUSY_FOR_MS = 100;
const BETWEEN_CHECKS_MS = 10;

type Handler<Job, Answer> = (job: Job) => Promise<Answer>;

/** While other jobs keep coming, checks start 100 a second, so that a round of thousands leaves them most of the CPU. */
export function paceChecks<Job, Answer>(
  handle: Handler<Job, Answer>,
): Record<"forChecks" | "forOthers", Handler<Job, Answer>> {
  const inTurn = pLimit(1);
  let busyUntil = 0;
  return {
    forOthers(job) {
      busyUntil = performance.now() + BUSY_FOR_MS;
      return handle(job);
    },
    async forChecks(job) {
      await inTurn(() => (performance.now() < busyUntil ? sleep(BETWEEN_CHECKS_MS) : undefined));
      return handle(job);
    },
  };
}
