import { encode } from "@zonda/core/codec";
import { Refusal } from "@zonda/core/refusal";
import { Api, type ApiOptions } from "./client/api.ts";
import { ClientError } from "./client/client-error.ts";
import { locator, type Whereabouts } from "./client/locate.ts";
import { NodeSocket } from "./client/node-socket.ts";
import { RunHandle } from "./client/run-handle.ts";
import type { Dag, WithParams } from "./dag.ts";

export { decode } from "@zonda/core/codec";
export type { CallOptions, QueryOptions } from "./client/api.ts";
export { ClientError, type ClientErrorCode } from "./client/client-error.ts";
export type { LogOptions, RunHandle, RunResult, TaskChange } from "./client/run-handle.ts";
export type { MutationResult, QueryResult, SubscriptionResult } from "./client/selection.ts";
export type { Client };

export interface ClientOptions extends Whereabouts, Pick<ApiOptions, "onConnection"> {}

export interface TriggerOptions<P> {
  params?: P;
  /** A name for the run. The same trigger sent again then gives the same run, so it is safe to repeat. */
  runId?: string;
  /** Such as "2026-03-04". With no offset it is read in the DAG's time zone. Default now. */
  logicalDate?: string;
}

/** A Zonda server: its runs, and through `query`, `mutate` and `subscribe` the rest of its API. */
class Client extends Api {
  /** Starts a run of the DAG that is deployed under this id. Given the DAG itself, the compiler checks the params. */
  trigger<P>(dag: Dag<P> | string, ...options: WithParams<P, TriggerOptions<NoInfer<P>>>): Promise<RunHandle>;
  async trigger(dag: Dag | string, { params, ...options }: TriggerOptions<unknown> = {}): Promise<RunHandle> {
    const dagId = typeof dag === "string" ? dag : dag.id;
    const unknown = Object.keys(options).find((name) => name !== "runId" && name !== "logicalDate");
    if (unknown) throw new ClientError("INVALID", `trigger() has no option "${unknown}". Params go in { params }.`);
    const __args = { dagId, ...options, encodedParams: encodeParams(params) };
    const { triggerRun } = await this.mutate({ triggerRun: { __args, runId: true } });
    return this.run(dagId, triggerRun.runId);
  }

  /** A run that already exists. Nothing is asked of the server until the handle is used. */
  run(dagId: string, runId: string): RunHandle {
    return new RunHandle(this, dagId, runId);
  }
}

/**
 * With no options it uses ZONDA_URL and ZONDA_TOKEN, else the `zonda dev` of this folder. It connects when it is
 * first used, and keeps the process alive only while a call is under way.
 *
 * @example
 * const run = await createClient().trigger(orders, { params: { region: "us" } });
 * const { state, tasks } = await run.wait();
 */
export function createClient({ onConnection, ...whereabouts }: ClientOptions = {}): Client {
  return new Client({ locate: locator(whereabouts, process.env), WebSocket: NodeSocket, onConnection });
}

function encodeParams(params: unknown): string | undefined {
  try {
    return params === undefined ? undefined : encode(params, "The params");
  } catch (error) {
    throw error instanceof Refusal ? new ClientError(error.code, error.message) : error;
  }
}
