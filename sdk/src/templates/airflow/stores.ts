import { types } from "node:util";
import { UNMAPPED, type ValueName } from "@zonda/core/runs";
import type { Connection } from "@zonda/core/secrets";
import { mapLeaves } from "../leaves.ts";
import { callable, type PyFunction } from "../python/callable.ts";
import { PyDatetime } from "../python/datetime.ts";
import { dumps } from "../python/json.ts";
import { PyObject, PyRecord, str, Unset, wholeOf } from "../python/values.ts";

/** Rendering does not wait. A template that needs a value is stopped with this, and starts again once it is there. */
export class NotFetched extends Error {
  readonly fetched: Promise<unknown>;

  constructor(fetched: Promise<unknown>) {
    super("A value has yet to be fetched.");
    this.fetched = fetched;
  }
}

/** Where a template's Variables, Connections and XComs come from. The first three give an Unset for what is not set. */
export interface Lookups {
  variable: (key: string) => unknown;
  jsonVariable: (key: string) => unknown;
  connection: (id: string) => unknown;
  /** `isOfMany` says that the value is a list with one for each instance of a mapped task. */
  xcom: (taskId: string, name: ValueName, mapIndex?: number) => { value: unknown; isOfMany: boolean };
}

/** Makes a lookup of what takes time to fetch. */
export function fetching<Key extends unknown[], T>(fetch: (...key: Key) => Promise<T>): (...key: Key) => T {
  const known = new Map<string, { value: T }>();
  return (...key) => {
    const id = JSON.stringify(key);
    const found = known.get(id);
    if (found) return found.value;
    throw new NotFetched(fetch(...key).then((value) => known.set(id, { value })));
  };
}

/** `var.value`, `var.json` or `conn`: each attribute is fetched when it is first read. */
export class Store extends PyObject {
  readonly #name: string;
  readonly #find: (key: string) => unknown;

  constructor(name: string, find: (key: string) => unknown) {
    super();
    this.#name = name;
    this.#find = find;
  }

  attribute(name: string): unknown {
    if (name !== "get") return this.#get(name);
    return callable(["key", "default?"], (key, fallback) => this.#get(str(key), fallback));
  }

  toString(): string {
    return this.#name;
  }

  #get(key: string, fallback?: unknown): unknown {
    const value = this.#find(key);
    return value instanceof Unset && fallback !== undefined ? fallback : value;
  }
}

export function airflowConnection({ id, type, extra, uri, ...fields }: Connection): PyObject {
  return new PyRecord(`Connection: ${id}`, {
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
export function xcomPull(pull: Lookups["xcom"]): PyFunction {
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
  return mapLeaves(value, (leaf) => {
    if (types.isDate(leaf)) return PyDatetime.of(leaf, zone);
    if (types.isSet(leaf)) return forTemplate([...leaf], zone);
    return types.isMap(leaf)
      ? forTemplate(Object.fromEntries(Array.from(leaf, ([key, each]) => [str(key), each])), zone)
      : leaf;
  });
}
