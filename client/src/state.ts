import type { Dag } from "@zonda/core/dags";
import { decode } from "@zonda/core/values";
import type { Api, CallOptions } from "./api.ts";
import { idOf, refuseUnknown } from "./arguments.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";

/** One value of `ctx.state`. */
export interface StateEntry {
  /** The key of the runs that share it, or null for the runs that have none. */
  key: string | null;
  /** What tasks call it. */
  name: string;
  /** What was set. */
  value: unknown;
  /** Whether `value` has *** in place of a secret. */
  masked: boolean;
  /** The run that set it. */
  runId: string;
  /** The task that set it. */
  taskId: string;
  /** When that task succeeded. */
  updatedAt: Date;
}

/** Which of a DAG's state. */
export interface StateOptions extends CallOptions {
  /** That of one key, for a DAG with `perKey`. */
  key?: string | number;
  /** Only this name. */
  name?: string;
}

const VALUE = { encoded: true, masked: true } as const;
const ENTRY = { key: true, name: true, value: VALUE, runId: true, taskId: true, updatedAt: true } as const;

/** What tasks keep in `ctx.state`. */
export class StoredState {
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  /** By key and name. With no `key`, it gives those of all keys. */
  async list(dag: Dag | string, options: StateOptions = {}): Promise<StateEntry[]> {
    refuseUnknown("state.list", options, ["key", "name", "signal"]);
    const { key, name, signal } = options;
    const nodes = await allNodes(async (page) => {
      const stateEntries = { __args: { ...page, key: key?.toString(), name }, nodes: ENTRY, pageInfo: PAGE_INFO };
      return (await this.#api.query({ dag: { __args: { id: idOf(dag) }, stateEntries } }, { signal })).dag.stateEntries;
    });
    return nodes.map(({ value, updatedAt, ...entry }) => ({
      ...entry,
      value: decode(value.encoded),
      masked: value.masked,
      updatedAt: new Date(updatedAt),
    }));
  }

  /** Unsets values, and gives how many. A DAG with `perKey` needs `key` or `allKeys`. */
  async reset(
    dag: Dag | string,
    options: StateOptions & {
      /** That of every key. */
      allKeys?: boolean;
    } = {},
  ): Promise<number> {
    refuseUnknown("state.reset", options, ["key", "allKeys", "name", "signal"]);
    const { key, allKeys, name, signal } = options;
    const __args = { dagId: idOf(dag), key: key?.toString(), allKeys, name };
    return (await this.#api.mutate({ resetState: { __args } }, { signal })).resetState;
  }
}
