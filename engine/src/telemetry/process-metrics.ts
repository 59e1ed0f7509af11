import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import { boundedLabel } from "./labels.ts";
import { durationMs, type Observer } from "./milestones.ts";
import { PROBLEM_KINDS, type Problems } from "./problems.ts";

const DELAYS = [0.01, 0.05, 0.25, 1, 5, 30, 120, 600, 3_600];
const DURATIONS = [0.1, 1, 5, 30, 120, 600, 1_800, 3_600, 14_400, 43_200];

/** Of what this process commits. Summed over all servers and workers, they count everything once. */
export function countMilestones(registry: Registry): Observer {
  const registers = [registry];
  const histogram = <Label extends string>(
    name: string,
    help: string,
    buckets: number[],
    labelNames: Label[],
  ): Histogram<Label> => new Histogram({ name, help, buckets, labelNames, registers });
  const counter = (name: string, help: string): Counter<"dag" | "state"> =>
    new Counter({ name, help, labelNames: ["dag", "state"], registers });

  const runDelay = histogram("zonda_scheduling_delay_seconds", "From when a run was due until it started.", DELAYS, []);
  const queueWait = histogram("zonda_queue_wait_seconds", "From queued until a worker took it.", DELAYS, ["queue"]);
  const runDuration = histogram("zonda_run_duration_seconds", "How long runs took.", DURATIONS, ["dag"]);
  const taskDuration = histogram("zonda_task_duration_seconds", "How long attempts took.", DURATIONS, ["dag"]);
  const runsEnded = counter("zonda_runs_ended_total", "Runs that ended.");
  const attemptsEnded = counter("zonda_attempts_ended_total", "Attempts that ended.");
  const [dagLabel, queueLabel] = [boundedLabel(), boundedLabel()];
  const seconds = (ms: number): number => Math.max(0, ms) / 1_000;

  return (milestone) => {
    const { run } = milestone;
    const dag = dagLabel(run.dagId);
    switch (milestone.type) {
      case "runStarted":
        if (milestone.delayMs !== undefined) runDelay.observe(seconds(milestone.delayMs));
        return;
      case "runEnded":
        if (run.startedAt) runDuration.observe({ dag }, seconds(durationMs(run)));
        return runsEnded.inc({ dag, state: run.state });
      case "attemptStarted":
        if (milestone.queued)
          queueWait.observe({ queue: queueLabel(milestone.queued.queue) }, seconds(milestone.queued.ms));
        return;
      case "attemptEnded":
        taskDuration.observe({ dag }, seconds(durationMs(milestone.attempt)));
        return attemptsEnded.inc({ dag, state: milestone.attempt.state });
    }
  };
}

export function showProblems(registry: Registry, problems: Problems): void {
  registry.registerMetric(
    new Gauge({
      name: "zonda_problems",
      help: "What keeps this process from its work.",
      labelNames: ["kind"],
      registers: [],
      collect() {
        for (const kind of PROBLEM_KINDS) this.set({ kind }, problems.all.filter((each) => each.kind === kind).length);
      },
    }),
  );
  registry.registerMetric(
    new Counter({
      name: "zonda_log_lines_dropped_total",
      help: "Lines of this process's log that standard output did not take.",
      registers: [],
      collect() {
        this.reset();
        this.inc(problems.droppedLogLines);
      },
    }),
  );
}
