import type { Context } from "@zonda/sdk";
import { checkArguments } from "../process/arguments.ts";
import { ownerOf } from "../process/owner.ts";
import { clusterOf } from "./cluster.ts";
import { type Conf, launchSpark } from "./launch.ts";
import { type Driver, type Manager, managerOf, type Submission } from "./managers.ts";
import type { SparkOptions, SparkResult } from "./options.ts";

/** A check that throws has the driver killed, which one lost request should not bring about. */
const STATE_TRIES = 3;
const KILL_MS = 60_000;

/** `id` is absent if the application ran in client mode, and so has ended. */
interface Handle {
  connection: string;
  id?: string;
}

type Waiting = Context & { handle: Handle };

export async function submitJob(options: SparkOptions, ctx: Context): Promise<Handle> {
  const { connection, conf = {} } = options;
  const cluster = clusterOf(await ctx.connection(connection));
  const mode = options.deployMode ?? cluster.deployMode;
  const name = nameOf(options, ctx);
  const args = argumentsOf(options, mode, name, ctx);
  const env = Object.fromEntries(Object.entries(options.env ?? {}).map(([name, value]) => [name, String(value)]));
  if (mode === "client") {
    await launchSpark(cluster, conf, { args, env, signal: ctx.signal });
    return { connection };
  }

  const manager = managerOf(cluster) ?? ctx.fail(`The master ${cluster.master} has no cluster mode.`);
  const submission = { cluster, conf, name, owner: ownerOf(ctx), signal: ctx.signal };
  const detached: Conf = { ...conf, ...(await manager.mark?.(submission)), [manager.waitProperty]: false };
  for (const [name, value] of Object.entries(env)) {
    if (!manager.envPrefix) return ctx.fail("A standalone cluster can't be given env in cluster mode. Use conf.");
    detached[manager.envPrefix + name] = value;
  }
  // The cancel hook of the attempt before may have failed.
  if (ctx.attempt > 1) await killEarlier(manager, submission);
  let id: string | undefined;
  const watch = (printed: string): void => {
    id ??= manager.idPattern.exec(printed)?.[1];
  };
  try {
    await launchSpark(cluster, detached, { args, signal: ctx.signal, watch });
  } catch (error) {
    // No handle is stored, so nothing later would know of this driver.
    if (id) await manager.kill({ id, cluster, conf, signal: AbortSignal.timeout(KILL_MS) });
    throw error;
  }
  if (id) return { connection, id };
  return ctx.fail("spark-submit printed no id, so the job may be running unwatched. Have Spark log at level INFO.");
}

function nameOf({ name }: SparkOptions, { dagId, taskId }: Context): string {
  return name ?? `${dagId}.${taskId}`;
}

/** A submission that was cut off has stored no handle. */
async function killEarlier(manager: Manager, submission: Submission): Promise<void> {
  for (const id of (await manager.findRunning?.(submission)) ?? []) {
    console.log(`Killing the Spark driver ${id}, which an earlier attempt left.`);
    await manager.kill({ ...submission, id });
  }
}

export async function checkJob(options: SparkOptions, ctx: Waiting): Promise<SparkResult | undefined> {
  const found = await driverOf(options, ctx);
  if (!found) return {};
  const { manager, driver } = found;
  const state = await stateOf(manager, driver, STATE_TRIES);
  if (manager.failed.includes(state)) throw new Error(`The Spark driver ${driver.id} ended as ${state}.`);
  return state === manager.succeeded ? { id: driver.id } : undefined;
}

export async function killJob(options: SparkOptions, { handle, ...ctx }: Context & { handle?: Handle }): Promise<void> {
  if (!handle) return killUnknown(options, ctx);
  const found = await driverOf(options, { ...ctx, handle });
  if (!found) return;
  const { manager, driver } = found;
  // On Kubernetes a kill deletes the pod, and with it the log that says why it failed.
  const state = await manager.state(driver).catch(() => undefined);
  if (![manager.succeeded, ...manager.failed].includes(state ?? "")) await manager.kill(driver);
}

async function killUnknown(options: SparkOptions, ctx: Context): Promise<void> {
  const cluster = clusterOf(await ctx.connection(options.connection));
  const manager = (options.deployMode ?? cluster.deployMode) === "cluster" && managerOf(cluster);
  if (!manager) return;
  const { conf = {} } = options;
  await killEarlier(manager, { cluster, conf, name: nameOf(options, ctx), owner: ownerOf(ctx), signal: ctx.signal });
}

async function driverOf(
  { conf = {} }: SparkOptions,
  { handle: { connection, id }, ...ctx }: Waiting,
): Promise<{ manager: Manager; driver: Driver } | undefined> {
  if (id === undefined) return undefined;
  const cluster = clusterOf(await ctx.connection(connection));
  const manager = managerOf(cluster) ?? ctx.fail(`The connection "${connection}" no longer leads to ${id}.`);
  return { manager, driver: { id, cluster, conf, signal: ctx.signal } };
}

async function stateOf(manager: Manager, driver: Driver, tries: number): Promise<string> {
  try {
    const state = await manager.state(driver);
    if (state === undefined) throw new Error(`The cluster gave no state for the Spark driver ${driver.id}.`);
    return state;
  } catch (error) {
    if (tries === 1 || driver.signal.aborted) throw error;
    return stateOf(manager, driver, tries - 1);
  }
}

function argumentsOf(options: SparkOptions, mode: string, name: string, { fail }: Context): string[] {
  const { application, args = [], conf = {}, env = {}, jars, packages, pyFiles, files, archives } = options;
  if (mode !== "client" && mode !== "cluster") fail(`The deploy mode must be "client" or "cluster", not "${mode}".`);
  if (!application || application.startsWith("-")) fail('application must be a path or URL, and not start with "-".');
  checkArguments({ args }, { conf, env }, fail);
  const ignored = Object.keys(conf).find((key) => !key.startsWith("spark."));
  if (ignored !== undefined) fail(`Spark would ignore "${ignored}" in conf, since it does not start with "spark.".`);

  const lists = Object.entries({ jars, packages, "py-files": pyFiles, files, archives }).map(([flag, list]) => {
    const split = list?.find((each) => each.includes(","));
    if (split) fail(`Spark would split "${split}" at its comma.`);
    return [flag, list?.join(",")] as const;
  });
  const single = { "deploy-mode": mode, name, class: options.mainClass, "proxy-user": options.proxyUser };
  const flags = [...Object.entries(single), ...lists].flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []));
  return [...flags, application, ...args.map(String)];
}
