import type { WatchedWait } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import type { Graph, Instance, WaitCheck } from "@zonda/core/planner";
import { isFinished, type RunType } from "@zonda/core/runs";
import type { RunInterval } from "@zonda/core/timetable";
import { encode } from "@zonda/core/values";
import { LRUCache } from "lru-cache";
import type { Engine } from "../engine.ts";
import { type TargetRun, readTargets, type Target } from "./read-targets.ts";
import { watchedDates } from "./target-dates.ts";

/** With the version and the dates of its own run. */
export interface Watcher extends Pick<Instance, "taskId" | "mapIndex" | "attempt" | "note" | "dueAt">, RunInterval {
  runKey: string;
  versionId: string;
  type: RunType;
  /** Its run is that of the first date of a backfill. */
  beginsBackfill: boolean;
  wait: WatchedWait;
}

/** The runs that a watcher asks about, and what it makes of them. */
interface Question {
  targets: Target[];
  judge(seen: (TargetRun | undefined)[]): WaitCheck | Promise<WaitCheck>;
}

type Store = Pick<Engine, "prisma" | "versions">;
type TaskWait = Extract<WatchedWait, { type: "task" }>;

/** Working out a cron schedule's ticks costs more than reading their runs. */
const knownDates = new LRUCache<string, Date[]>({ maxSize: 500_000, sizeCalculation: ({ length }) => length + 20 });

/** Every instance that waits on another run. */
export function readWatchers({ prisma }: Store): Promise<Watcher[]> {
  return prisma.$queryRaw`
    SELECT "runKey", "taskId", "mapIndex", attempt, wait, note, "dueAt",
      "versionId", type, "logicalDate", "intervalStart", "intervalEnd",
      type = 'backfill' AND coalesce(run."logicalDate" = (
        SELECT min("logicalDate") FROM "BackfillDate" WHERE "backfillId" = (
          SELECT "backfillId" FROM "BackfillDate" AS own WHERE own."runKey" = "TaskInstance"."runKey")), false) AS "beginsBackfill"
    FROM "TaskInstance", LATERAL (
      SELECT "versionId", type, "logicalDate", "intervalStart", "intervalEnd" FROM "DagRun" WHERE key = "runKey" LIMIT 1) AS run
    WHERE watches IS NOT NULL`;
}

/** Each watcher's result as things are now, and how many runs were read for it. */
export async function checkWaits(
  engine: Store,
  watchers: readonly Watcher[],
): Promise<{ check: WaitCheck; runs: number }[]> {
  const questions = await questionsOf(engine, watchers);
  const distinct = [...new Set(questions)];
  const seen = await readTargets(
    engine.prisma,
    distinct.flatMap(({ targets }) => targets),
  );
  let from = 0;
  const judged = distinct.map(async (question) => {
    const runs = question.targets.length;
    return [question, { check: await question.judge(seen.slice(from, (from += runs))), runs }] as const;
  });
  const checks = new Map(await Promise.all(judged));
  return questions.flatMap((question) => checks.get(question) ?? []);
}

/** The keys of the runs that some instance is waiting on. */
export async function watchedRuns(engine: Store): Promise<string[]> {
  const questions = new Set(await questionsOf(engine, await readWatchers(engine)));
  const seen = await readTargets(
    engine.prisma,
    [...questions].flatMap(({ targets }) => targets),
  );
  return [...new Set(seen.flatMap((run) => run?.key ?? []))];
}

/** The copies of one task in a mapped group share theirs. */
async function questionsOf({ prisma, versions }: Store, watchers: readonly Watcher[]): Promise<Question[]> {
  const ids = new Set(watchers.flatMap(({ wait }) => (wait.type === "task" ? wait.dagId : [])));
  const dags = await prisma.dag.findMany({ where: { id: { in: [...ids] } }, select: { id: true, versionId: true } });
  const latest = new Map(dags.map(({ id, versionId }) => [id, versionId]));

  const ask = async (watcher: Watcher): Promise<Question> => {
    const { wait, logicalDate, intervalStart, intervalEnd } = watcher;
    if (wait.type === "run") return aboutTriggered(versions, wait.dagId, wait.runId);
    const { graph: own } = await versions.get(watcher.versionId);
    if (wait.type === "past") return aboutPast(wait.dagId, watcher, own);
    const versionId = latest.get(wait.dagId);
    if (!versionId) return answered("unready", `It waits for the DAG "${wait.dagId}", which does not exist.`);
    const { graph } = await versions.get(versionId);
    const { offsetMs } = wait;
    const key = JSON.stringify([versionId, watcher.versionId, offsetMs, logicalDate, intervalStart, intervalEnd]);
    const dates =
      knownDates.get(key) ?? upToLimit(watchedDates(graph.manifest, { dag: own.manifest, run: watcher, offsetMs }));
    knownDates.set(key, dates);
    return aboutTask(wait, graph, dates);
  };
  const asked = new Map<string, Promise<Question>>();
  return Promise.all(
    watchers.map((watcher) => {
      const key = JSON.stringify([watcher.runKey, watcher.taskId, watcher.wait]);
      const question = asked.get(key) ?? ask(watcher);
      asked.set(key, question);
      return question;
    }),
  );
}

/** One more than the limit, if there are that many. */
function upToLimit(dates: Iterable<Date>): Date[] {
  const taken: Date[] = [];
  for (const date of dates) if (taken.push(date) > LIMITS.watchedRuns) break;
  return taken;
}

function answered(type: "unready" | "failed", reason: string): Question {
  return { targets: [], judge: () => ({ type, reason }) };
}

function aboutTriggered(versions: Store["versions"], dagId: string, runId: string): Question {
  return {
    targets: [{ dagId, runId }],
    async judge([run]) {
      if (!run) {
        const causes = "It was deleted, or the task was cut off before it was made.";
        return { type: "failed", reason: `There is no run "${runId}" of "${dagId}". ${causes}` };
      }
      const { runState, isStopping, succeededIn, replacedBy } = run;
      if (isStopping && isFinished(runState))
        return { type: "unready", reason: `It waits for the tasks of ${nameOf(dagId, run)} to stop.` };
      if (succeededIn && (await versions.get(succeededIn)).graph.manifest.output)
        return { type: "check", handle: encode({ dagId, runId: run.runId }, "The run") };
      if (runState === "success") return { type: "ready", output: encode({ runId: run.runId }, "The run's id") };
      if (replacedBy !== null)
        return {
          type: "failed",
          reason: `It triggered ${nameOf(dagId, run)}, which was replaced by the run "${replacedBy}".`,
        };
      return isFinished(runState)
        ? { type: "failed", reason: `It triggered ${nameOf(dagId, run)}, which ended as ${runState}.` }
        : { type: "unready", reason: `It waits for ${nameOf(dagId, run)}, which is ${runState}.` };
    },
  };
}

/** In a mapped group every copy counts, since the same index need not stand for the same element in two runs. */
function aboutPast(dagId: string, { taskId, type, logicalDate, beginsBackfill }: Watcher, graph: Graph): Question {
  const { schedule, rules } = graph.manifest;
  if (rules && beginsBackfill) return { targets: [], judge: () => ({ type: "ready" }) };
  const { spec, downstream = [] } = graph.nodes.get(taskId) ?? {};
  const below = spec?.waitForDownstream ? downstream.map(({ node }) => node.spec.id) : [];
  const taskIds = [taskId, ...below];
  // Under assets or a time, runs are not made in order of date, so one could wait for another that is queued behind it.
  const isOfAssets = schedule?.assets && type === "asset";
  const skipsManual = rules && schedule?.catchup;
  const before = { dagId, before: logicalDate, isOfAssets, skipsManual };
  return {
    targets: taskIds.map((id) => ({ ...before, taskId: id, groupId: graph.nodes.get(id)?.spec.mappedBy })),
    judge(seen) {
      const [run] = seen;
      const start = skipsManual && spec?.dates?.start;
      if (!run || (start && run.logicalDate < new Date(start))) return { type: "ready" };
      const unready = (why: string): WaitCheck => ({
        type: "unready",
        reason: `It depends on the past, and ${why} in ${nameOf(dagId, run)}.`,
      });
      if (run.taskStates.length === 0) {
        return rules && !spec?.ignoreFirstDependsOnPast ? unready(`there is no ${taskId}`) : { type: "ready" };
      }
      for (const [index, id] of taskIds.entries()) {
        const state = seen[index]?.taskStates.find((each) => each !== "success" && each !== "skipped");
        if (state) return unready(`${id} is ${state}`);
      }
      return { type: "ready" };
    },
  };
}

function aboutTask(wait: TaskWait, graph: Graph, dates: readonly Date[]): Question {
  const { dagId, taskId } = wait;
  if (dates.length > LIMITS.watchedRuns) {
    const limit = LIMITS.watchedRuns.toLocaleString("en-US");
    return answered("failed", `This run's interval holds more than the limit of ${limit} runs of "${dagId}".`);
  }
  const node = taskId === undefined ? undefined : graph.nodes.get(taskId);
  const judgeOne = (run: TargetRun | undefined, date: Date): WaitCheck => {
    if (run) return judgeRun(wait, run);
    if (taskId !== undefined && !node) return { type: "failed", reason: `The DAG "${dagId}" has no task "${taskId}".` };
    return { type: "unready", reason: `It waits for "${dagId}" to have a run for ${date.toISOString()}.` };
  };
  return {
    targets: dates.map((at) => ({ dagId, at, taskId, groupId: node?.spec.mappedBy })),
    judge(seen) {
      let coveredUntil = -Infinity;
      const checks = dates.flatMap((date, index) => {
        const run = seen[index];
        // Where the target's schedule has changed, one run may cover the time of several ticks.
        if (!run && date.getTime() < coveredUntil) return [];
        coveredUntil = Math.max(coveredUntil, run?.intervalEnd.getTime() ?? -Infinity);
        return judgeOne(run, date);
      });
      const open = checks.filter((check) => "reason" in check);
      const first = open.find(({ type }) => type === "failed") ?? open[0];
      if (!first || first.type === "failed" || checks.length === 1) return first ?? { type: "ready" };
      return { ...first, reason: `${first.reason} ${checks.length - open.length} of ${checks.length} runs are ready.` };
    },
  };
}

function judgeRun({ dagId, taskId, allowed, failed }: TaskWait, run: TargetRun): WaitCheck {
  const theRun = nameOf(dagId, run);
  const states = taskId === undefined ? [run.runState] : run.taskStates;
  if (states.length === 0) return { type: "failed", reason: `There is no task "${taskId}" in ${theRun}.` };
  const state = states.find((each) => failed.includes(each)) ?? states.find((each) => !allowed.includes(each));
  if (!state) return { type: "ready" };
  const what = taskId === undefined ? theRun : `"${taskId}" in ${theRun}`;
  return { type: failed.includes(state) ? "failed" : "unready", reason: `It waits for ${what}, which is ${state}.` };
}

function nameOf(dagId: string, { runId, isCleaned }: TargetRun): string {
  return `the run "${runId}" of "${dagId}"${isCleaned ? " (cleaned away)" : ""}`;
}
