// Airflow is not run from here. Its figures are read from a file, and are to be taken on the same machine.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { Samples } from "../figures.ts";

const readings = z.object({ samples: z.array(z.number()).min(1) }).transform(({ samples }) => samples);

const Report = z.object({
  /** Its version. */
  airflow: z.string(),
  /** Tasks that do nothing, in a row: from the start of the first to the start of the last, over the hops between. */
  chain: z.object({ msPerHop: readings }),
  /** From the start of the first task to the end of the last. The CPU time is Airflow's and PostgreSQL's together. */
  fanout: z.object({ tasksPerSecond: readings, cpuMsPerTask: readings }),
  /** From just before the REST call. */
  latency: z.object({ triggerToTaskBodyMs: readings }),
  /** In seconds: `airflow db migrate`, and then from starting its processes to the end of a run of one task. */
  coldStart: z.object({ migrateS: z.number(), toFirstFinishedRunS: z.number() }),
  /** Its own processes, without PostgreSQL, after that run and with three DAGs. */
  idle: z.object({ pssMiB: z.number(), cpuPercentOfOneCore: z.number() }),
});

export async function readAirflow(file: string): Promise<{ title: string; samples: Samples }> {
  const { airflow, chain, fanout, latency, coldStart, idle } = await readReport(file);
  return {
    title: `Airflow ${airflow}`,
    samples: {
      hopMs: chain.msPerHop,
      tasksPerSecond: fanout.tasksPerSecond,
      cpuMsPerTask: fanout.cpuMsPerTask,
      firstLineMs: latency.triggerToTaskBodyMs,
      startSeconds: [coldStart.toFirstFinishedRunS],
      firstStartSeconds: [coldStart.migrateS + coldStart.toFirstFinishedRunS],
      idleMiB: [idle.pssMiB],
      idleCpuPercent: [idle.cpuPercentOfOneCore],
    },
  };
}

async function readReport(file: string): Promise<z.output<typeof Report>> {
  try {
    return Report.parse(JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (cause) {
    const why = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    throw new Error(`Airflow's figures cannot be read from ${file}:\n${why}`, { cause });
  }
}
