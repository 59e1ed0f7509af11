// Tasks that outlast a lease. One is on each worker's own queue, so that a fault always finds work in hand, and two are
// on the queue where a job can go round again.
import { dag } from "zonda";
import type { Part } from "./part.ts";

export const long: Part = {
  withoutRetries: ["long"],

  dags: ({ common, noted, workers, leaseMs }) =>
    [...workers, "default"].map((queue) =>
      dag(`long_${queue}`, common, (d) => void d.task("long", { queue, retries: 0 }, noted(leaseMs * 1.5))),
    ),

  act: (users) =>
    Promise.all([
      users.keepOpen("long_default", 2),
      ...users.cluster.workers.map(({ plan }) => users.keepOpen(`long_${plan.name}`, 1)),
    ]),
};
