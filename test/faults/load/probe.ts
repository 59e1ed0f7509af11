// A task for each worker. The suite triggers it after each round, to time the recovery.
import { dag } from "zonda";
import type { Part } from "./part.ts";

export const probe: Part = {
  dags: ({ common, noted, workers }) => [
    dag("probe", common, (d) => {
      for (const queue of workers) d.task(queue, { queue }, noted(0));
    }),
  ],
};
