import { types } from "node:util";
import { decode } from "@zonda/core/values/codec";
import type { Connection } from "@zonda/core/secrets/connection";
import { RUN_ITSELF, UNMAPPED, type ValueName } from "@zonda/core/runs/execution";
import type { Blueprint } from "../../authoring/build/blueprint.ts";
import { mapInput } from "../../authoring/build/input.ts";
import { type BuiltTask, layoutOf } from "../../authoring/build/layout.ts";
import { invalid } from "../../authoring/build/mistake.ts";
import type { CallScope } from "../../runtime/call.ts";
import { parseVariable, unsetConnection, unsetVariable } from "../../runtime/secrets.ts";
import { upstreamFinder } from "../../runtime/xcom.ts";
import { callable, type PyFunction } from "./callable.ts";
import { dumps } from "./json.ts";
import { Moment } from "./moment.ts";
import { Fields, PyObject, str, Unset, wholeOf } from "./python.ts";

/** Rendering does not wait. A template that needs a value is stopped with this, and starts again once it is there. */
export class NotFetched extends Error {
  readonly fetched: Promise<unknown>;

  constructor(fetched: Promise<unknown>) {
    super("A value has yet to be fetched.");
    this.fetched = fetched;
  }
}

/** Each gives undefined for what is not set. */
interface Sources {
  variable: (key: string) => unknown;
  jsonVariable: (key: string) => unknown;
  connection: (id: string) => unknown;
  /** `isOfMany` says that the value is a list with one for each instance of a mapped task. */
  xcom: (taskId: string, name: ValueName, mapIndex?: number) => { value: unknown; isOfMany: boolean };
}

/** What a template reads from outside its call. */
export interface Stores {
  var: PyObject;
  conn: PyObject;
  xcomPull: PyFunction;
}

export function storesOf(call: CallScope): Stores {
  const findSource = sourceFinder(call.dag, call.order.taskId);
  return storesFrom({
    variable: fetching((key: string) => call.storedVariable(key)),
    jsonVariable: fetching(async (key: string) => {
      const stored = await call.storedVariable(key);
      return stored === undefined ? undefined : parseVariable(key, stored);
    }),
    connection: fetching(async (id: string) => {
      const connection = await call.host.readConnection(id);
      return connection && airflowConnection(connection);
    }),
    xcom: fetching(async (taskId: string, name: ValueName, mapIndex?: number) => {
      const source = findSource(taskId);
      const shown = (value: unknown): unknown => forTemplate(value, call.dag.timezone);
      if (mapIndex !== undefined) {
        const { data } = await call.host.readValue({ taskId: (source.map?.result ?? source).id, mapIndex }, name);
        return { value: data === undefined ? undefined : shown(decode(data)), isOfMany: false };
      }
      const isOfMany =
        source.map !== undefined || (source.mappedBy !== undefined && source.mappedBy !== call.task.mappedBy);
      return { value: shown((await call.read(source, name)).value), isOfMany };
    }),
  });
}

export function storesFrom(sources: Sources): Stores {
  return {
    var: new Fields("var", {
      value: new Store("var.value", sources.variable, unsetVariable),
      json: new Store("var.json", sources.jsonVariable, unsetVariable),
    }),
    conn: new Store("conn", sources.connection, unsetConnection),
    xcomPull: xcomPull(sources.xcom),
  };
}

/** Finds a task that `taskId` may pull from, or says why it may not. */
export function sourceFinder(dag: Blueprint, taskId: string): (sourceId: string) => BuiltTask {
  const layout = layoutOf(dag);
  const task = taskId === RUN_ITSELF ? undefined : layout.tasks.get(taskId);
  if (task) return upstreamFinder(task, layout);
  return () => {
    throw invalid("a DAG's notifier can't pull an XCom.");
  };
}

function fetching<Key extends unknown[], T>(fetch: (...key: Key) => Promise<T>): (...key: Key) => T {
  const known = new Map<string, { value: T }>();
  return (...key) => {
    const id = JSON.stringify(key);
    const found = known.get(id);
    if (found) return found.value;
    throw new NotFetched(fetch(...key).then((value) => known.set(id, { value })));
  };
}

/** `var.value`, `var.json` or `conn`: each attribute is fetched when it is first read. */
class Store extends PyObject {
  readonly #name: string;
  readonly #find: (key: string) => unknown;
  readonly #whyUnset: (key: string) => string;

  constructor(name: string, find: (key: string) => unknown, whyUnset: (key: string) => string) {
    super();
    this.#name = name;
    this.#find = find;
    this.#whyUnset = whyUnset;
  }

  attribute(name: string): unknown {
    if (name !== "get") return this.#get(name);
    return callable(["key", "default?"], (key, fallback) => this.#get(str(key), fallback));
  }

  toString(): string {
    return this.#name;
  }

  #get(key: string, fallback: unknown = new Unset(this.#whyUnset(key))): unknown {
    const value = this.#find(key);
    return value === undefined ? fallback : value;
  }
}

export function airflowConnection({ id, type, extra, uri, ...fields }: Connection): PyObject {
  return new Fields(`Connection: ${id}`, {
    ...Object.fromEntries(
      (["host", "port", "login", "password", "schema"] as const).map((name) => [name, fields[name] ?? null]),
    ),
    conn_id: id,
    conn_type: type,
    extra: dumps(extra, null, false),
    extra_dejson: extra,
    get_uri: callable([], () => uri),
  });
}

/** As in Airflow, several tasks or indexes give one flat list. */
function xcomPull(pull: Sources["xcom"]): PyFunction {
  return callable(["task_ids", "key?", "default?", "*", "map_indexes?"], (taskIds, key, fallback = null, indexes) => {
    const name: ValueName = key == null || key === "return_value" ? "output" : `xcom:${str(key)}`;
    const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
    const mapIndexes = indexes === undefined ? [undefined] : listed(indexes).map((each) => wholeOf(each ?? UNMAPPED));
    const found = listed(taskIds).flatMap((taskId) => mapIndexes.map((mapIndex) => pull(str(taskId), name, mapIndex)));
    if (!Array.isArray(taskIds) && !Array.isArray(indexes)) return found[0]?.value ?? fallback;
    return found.flatMap(({ value, isOfMany }) => (isOfMany ? listed(value ?? fallback) : [value ?? fallback]));
  });
}

/** A value of the run as a template knows it: its Dates are in the DAG's zone, a Set is a list and a Map an object. */
export function forTemplate(value: unknown, zone: string): unknown {
  return mapInput(value, (leaf) => {
    if (types.isDate(leaf)) return Moment.of(leaf, zone);
    if (types.isSet(leaf)) return forTemplate([...leaf], zone);
    return types.isMap(leaf)
      ? forTemplate(Object.fromEntries(Array.from(leaf, ([key, each]) => [str(key), each])), zone)
      : leaf;
  });
}
