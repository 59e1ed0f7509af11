// A shell script on each worker, since that needs the worker's TMPDIR.
import { dag, shell } from "zonda";
import type { Part } from "./part.ts";

export const scripts: Part = {
  dags: ({ common, noted, workers }) => [
    dag("scripts", common, (d) => {
      for (const queue of workers) {
        d.task(`script_${queue}`, { queue }, async (context) => {
          await context.call(shell`true`);
          return noted(0)(context);
        });
      }
    }),
  ],

  act: (users) => users.repeat(async () => (await users.hasRoom("scripts", 2)) && users.trigger("scripts")),

  checks: {
    *"a task that a full disk fails is told where"({ attempts, cluster }) {
      for (const [name, { failure }] of attempts) {
        const { message = "" } = failure ?? {};
        if (/ENOSPC|no space|is full/i.test(message) && !message.includes(cluster.folder)) yield `${name}: ${message}`;
      }
    },
  },
};
