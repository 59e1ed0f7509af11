import { toFailure } from "@zonda/sdk/runtime";
import { type Body, type Builder, type Context, dag, type TaskOptions } from "zonda";
import { testDag } from "zonda/testing";

export interface Setting extends TaskOptions<{}, "all_success"> {
  /** Each is a URI, or the fields of Airflow's JSON form. */
  connections?: Record<string, string | object>;
}

type Ended = Awaited<ReturnType<typeof testDag>>["tasks"][string];

/** How a DAG's only task ends. */
export function attempt(body: Body<Context, unknown>, { connections, ...options }: Setting = {}): Promise<Ended> {
  return lastTask((d) => void d.task("t", options, body), connections);
}

/** How the task "t" of a DAG ends. */
export async function lastTask(build: (d: Builder<{}>) => void, given: Setting["connections"] = {}): Promise<Ended> {
  const texts = Object.entries(given).map(
    ([id, each]) => [id, typeof each === "string" ? each : JSON.stringify(each)] as const,
  );
  const { tasks } = await testDag(dag("d", {}, build), { connections: Object.fromEntries(texts) });
  if (!tasks["t"]) throw new Error('The DAG has no task "t".');
  return tasks["t"];
}

/** The message that is stored for an error, which has those of its causes. */
export function storedMessage(error: unknown): string {
  return toFailure(error, () => undefined).message;
}

export async function outputOf(body: Body<Context, unknown>, setting?: Setting): Promise<unknown> {
  const { error, output } = await attempt(body, setting);
  if (error) throw error;
  return output;
}
