import { basename, dirname } from "node:path";
import { decode } from "@zonda/core/codec";
import type { LoadedFile } from "@zonda/core/dag-file";
import { assignOwners } from "@zonda/core/dag-owners";
import { parseDate } from "@zonda/core/dates";
import { type Encoded, instanceName, UNMAPPED } from "@zonda/core/execution";
import type { Manifest } from "@zonda/core/manifest";
import { checkedParams } from "@zonda/core/params";
import type { Instance } from "@zonda/core/planner/rows";
import { Refusal } from "@zonda/core/refusal";
import { realClock } from "@zonda/sdk/local/clock";
import { type LocalRunOptions, runLocally } from "@zonda/sdk/local/run-locally";
import { DagFolder } from "@zonda/worker/loading/folder";
import { RunnerPool } from "@zonda/worker/runners/pool";
import { requireDagFile } from "../dag-paths.ts";
import { catchInterrupts } from "../interrupts.ts";
import { parseParams } from "../params.ts";
import { exitCodeOf } from "../runs/outcome.ts";
import { Progress } from "../runs/progress.ts";
import { TaskLog } from "../runs/task-log.ts";
import { runResult, type TaskView } from "../runs/view.ts";
import { developmentEnv } from "../settings.ts";
import { loadErrorBlock } from "../terminal/failures.ts";
import { printJson, type Screen, screenFor, stderr } from "../terminal/screen.ts";
import { inline } from "../terminal/text.ts";
import type { RunOptions } from "../usage/options.ts";
import { WrongCall } from "../wrong-call.ts";

const WIDEST_NAME = 24;

export interface LocalOptions extends RunOptions {
  concurrency: number;
}

export async function run(path: string, dagId: string | undefined, options: LocalOptions): Promise<void> {
  const given = parseParams(options.params);
  requireDagFile(path);
  const [folder, env, screen] = [dirname(path), developmentEnv(), screenFor(options)];

  const dagFolder = new DagFolder({ folder, env });
  const file = await dagFolder.loadFile(basename(path)).finally(() => dagFolder.close());
  const { errors } = assignOwners([file]);
  for (const error of errors) stderr.print(loadErrorBlock(error, folder));
  if ("failure" in file) {
    process.exitCode = 1;
    return;
  }
  const manifest = chosenDag(file, path, dagId);
  const params = await checkedParams(manifest, given);
  const logicalDate = options.date === undefined ? undefined : parseDate(options.date, manifest.timezone);

  const runners = new RunnerPool({ folder, env, fetchBundle: () => Promise.resolve(file.bundle) });
  const interrupts = catchInterrupts();
  interrupts.first.addEventListener("abort", () => screen.print("Cancelling. Press Ctrl-C again to kill its tasks."));
  interrupts.second.addEventListener("abort", () => void runners.close());
  using progress = new Progress(screen);
  const startedAt = new Date();
  const { runId, state, failure, instances } = await runLocally({
    manifest,
    params,
    logicalDate,
    clock: realClock,
    concurrency: options.concurrency,
    signal: interrupts.first,
    perform: performer(runners, file, manifest, screen),
    onChange: (changed) => progress.update(changed.map(taskView)),
    onProgress: (instance, done, total) => progress.advance(instanceName(instance), { done, total }),
  }).finally(() => runners.close());

  const ended = { dagId: manifest.dagId, runId, state, failure, startedAt, endedAt: new Date() };
  const tasks = instances.map(taskView);
  progress.end(ended, tasks, folder);
  if (options.json) printJson(runResult({ ...ended, tasks }));
  process.exitCode = exitCodeOf(state);
}

function chosenDag({ manifests }: LoadedFile, path: string, dagId: string | undefined): Manifest {
  const [first, second] = manifests;
  if (!first) throw new Refusal("NOT_FOUND", `${path} exports no DAG. Write: export const orders = dag("orders", …)`);
  const ids = manifests.map((manifest) => manifest.dagId).join(", ");
  if (dagId === undefined && second)
    throw new WrongCall(`${path} exports several DAGs. Name one after the file: ${ids}`);
  const chosen = dagId === undefined ? first : manifests.find((manifest) => manifest.dagId === dagId);
  if (!chosen) throw new Refusal("NOT_FOUND", `${path} exports no DAG "${dagId}", only: ${ids}`);
  return chosen;
}

function performer(
  runners: RunnerPool,
  file: LoadedFile,
  manifest: Manifest,
  screen: Screen,
): LocalRunOptions["perform"] {
  const specs = new Map(manifest.tasks.map((spec) => [spec.id, spec]));
  const nameWidth = Math.min(WIDEST_NAME, Math.max(0, ...manifest.tasks.map(({ id }) => id.length)));
  return (assignment, services, signal) => {
    const { timeoutMs, isolation = "reuse", source = manifest.source } = specs.get(assignment.taskId) ?? {};
    const log = new TaskLog(screen, inline(instanceName(assignment) || manifest.dagId), nameWidth);
    const job = { assignment, bundleHash: file.bundle.hash, timeoutMs, isolation, source };
    return runners.run(job, { services, signal, log: (text) => log.add(text) }).finally(() => log.flush());
  };
}

function taskView({ mapIndex, attempt, output, ...instance }: Instance & { output?: Encoded }): TaskView {
  const value = output === undefined ? undefined : decode(output);
  return { ...instance, mapIndex: mapIndex === UNMAPPED ? null : mapIndex, attempts: attempt, output: value };
}
