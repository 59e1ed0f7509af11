import { type Report, RUN_ITSELF, type RunServices } from "@zonda/core/execution";
import { shortText } from "@zonda/core/failure";
import { LIMITS } from "@zonda/core/limits";
import type { Engine } from "@zonda/engine/engine";
import { type Claim, Claims } from "@zonda/engine/executions/claims";
import { type AttemptId, Journal } from "@zonda/engine/executions/journal";
import { triggerFromTask } from "@zonda/engine/executions/trigger-from-task";
import { readElementValues, readValue } from "@zonda/engine/executions/values";
import type { Delivery } from "@zonda/engine/queue";
import type { Lease } from "./lease.ts";
import { LogBuffer } from "./log-buffer.ts";
import type { RunnerPool } from "./runners/pool.ts";

const PROGRESS_EVERY_MS = 200;

/** Takes one execution from its claim to its recorded result. */
export class Performer {
  readonly #engine: Engine;
  readonly #runners: RunnerPool;
  readonly #claims: Claims;
  readonly #journal: Journal;

  constructor(engine: Engine, runners: RunnerPool, publicUrl: string) {
    this.#engine = engine;
    this.#runners = runners;
    this.#claims = new Claims(engine, publicUrl);
    this.#journal = new Journal(engine);
  }

  /** `onRunnerFree` comes before the result is recorded, so that the next claim can share that commit. */
  async perform(delivery: Delivery, lease: Lease, signal: AbortSignal, onRunnerFree: () => void): Promise<void> {
    const claim = await lease.persist(() => {
      lease.assertCurrent();
      return this.#claims.claim(delivery, lease.id);
    });
    if (!claim) return;
    const calledOff = claim.stopping || signal.aborted;
    const report = calledOff
      ? failed("Stopped", "It was stopped before it began.")
      : await this.#run(claim, lease, signal);
    onRunnerFree();
    const record = (result: Report): Promise<void> =>
      lease.persist(() => this.#claims.report(delivery, lease.id, result));
    await record(report).catch((error: unknown) =>
      record(failed("NotRecorded", `It ended, but the database refused its result: ${String(error)}`, true)),
    );
  }

  async #run(claim: Claim, lease: Lease, signal: AbortSignal): Promise<Report> {
    const { assignment, bundleHash, graph } = claim;
    const { executionId, call, taskId, mapIndex, attempt, run } = assignment;
    const attemptId = { runKey: run.key, taskId, mapIndex, attempt };
    const write = (text: string, sequence: number): Promise<void> =>
      lease
        .persist(() => this.#journal.append(attemptId, `${executionId}-${sequence}`, text))
        .catch((error: unknown) => this.#engine.log.warn({ err: error, executionId }, "Part of a log was not stored."));
    // A check that is not ready leaves no history, so its log is held until that is known.
    const log = new LogBuffer(write, { live: call !== "check" });
    const progress = this.#progressOf(attemptId);

    const spec = taskId === RUN_ITSELF ? undefined : graph.nodes.get(taskId)?.spec;
    const source = spec?.source ?? graph.manifest.source;
    const timeoutMs = call === "body" || call === "check" ? spec?.timeoutMs : LIMITS.sideCallMs;
    const report = await this.#runners.run(
      { assignment, bundleHash, timeoutMs, isolation: spec?.isolation ?? "reuse", source },
      { services: this.#servicesFor(claim, lease, progress.set), log: (text) => log.add(text), signal },
    );
    if (call !== "check" || report.outcome.type !== "waiting") await log.flush();
    await progress.flush();
    return report;
  }

  #servicesFor(claim: Claim, lease: Lease, progress: RunServices["progress"]): RunServices {
    const engine = this.#engine;
    const { key } = claim.assignment.run;
    return {
      readValue: (from, name) => lease.persist(() => readValue(engine, key, from, name)),
      readElementValues: (taskId, name) => lease.persist(() => readElementValues(engine, key, taskId, name)),
      triggerRun: (request) => lease.persist(() => triggerFromTask(engine, claim, request)),
      progress,
    };
  }

  /** Only the latest figure matters, so one that is overtaken or cannot be written is dropped. */
  #progressOf(attempt: AttemptId): { set: RunServices["progress"]; flush(): Promise<void> } {
    let latest: { done: number; total: number } | undefined;
    let timer: NodeJS.Timeout | undefined;
    let writing = Promise.resolve();
    const flush = (): Promise<void> => {
      clearTimeout(timer);
      const progress = latest;
      [latest, timer] = [undefined, undefined];
      if (progress) writing = writing.then(() => this.#journal.progress(attempt, progress)).catch(() => {});
      return writing;
    };
    const set = (done: number, total: number): void => {
      latest = { done, total };
      timer ??= setTimeout(() => void flush(), PROGRESS_EVERY_MS);
    };
    return { set, flush };
  }
}

function failed(name: string, message: string, final = false): Report {
  return { outcome: { type: "failure", failure: { name, message: shortText(message) }, final } };
}
