// Airflow is not run from here. Its figures are read from a file, and are to be taken on the same machine.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { Samples } from "../figures.ts";

const readings = z.object({ samples: z.array(z.number()).min(1) }).transform(({ samples }) => samples);

/** docs/benchmark.md says how each is defined. */
const Report = z.object({
  airflow: z.string(),
  profile: z.string(),
  chain: z.object({ msPerHop: readings }),
  fanout: z.object({ tasksPerSecond: readings, cpuMsPerTask: readings }),
  latency: z.object({ triggerToTaskBodyMs: readings }),
  coldStart: z.object({ migrateS: z.number(), toFirstFinishedRunS: z.number() }),
  idle: z.object({ pssMiB: z.number(), cpuPercentOfOneCore: z.number() }),
});

export async function readAirflow(file: string): Promise<{ title: string; samples: Samples }> {
  const { airflow, profile, chain, fanout, latency, coldStart, idle } = await readReport(file);
  return {
    title: `Airflow ${airflow}, ${profile}`,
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
