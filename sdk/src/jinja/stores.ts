import { types } from "node:util";
import type { Connection } from "@zonda/core/connection";
import { RUN_ITSELF } from "@zonda/core/execution";
import { mapInput } from "../build/input.ts";
import { invalid } from "../build/mistake.ts";
import type { Call } from "../run/call.ts";
import { parseVariable, unsetConnection, unsetVariable } from "../run/secrets.ts";
import { createXcom } from "../run/xcom.ts";
import { Moment } from "./moment.ts";
import { callable, type PyFunction, PyObject, str, Unset } from "./python.ts";

/** The engine can't wait. So a template that needs a value is stopped with this, and starts again once it is there. */
export class NotFetched extends Error {
  readonly fetched: Promise<unknown>;

  constructor(fetched: Promise<unknown>) {
    super("A value has yet to be fetched.");
    this.fetched = fetched;
  }
}

function fetching<Key extends unknown[]>(fetch: (...key: Key) => Promise<unknown>): (...key: Key) => unknown {
  const known = new Map<string, unknown>();
  return (...key) => {
    const id = JSON.stringify(key);
    if (known.has(id)) return known.get(id);
    throw new NotFetched(fetch(...key).then((value) => known.set(id, value)));
  };
}

/** `var.value`, `var.json` or `conn`: each attribute is fetched when it is first read. */
class Store extends PyObject {
  readonly #name: string;
  readonly #find: (key: string) => unknown;
  readonly #whyUnset: (key: string) => string;

  constructor(name: string, fetch: (key: string) => Promise<unknown>, whyUnset: (key: string) => string) {
    super();
    this.#name = name;
    this.#find = fetching(fetch);
    this.#whyUnset = whyUnset;
  }

  attribute(name: string): unknown {
    if (name !== "get") return this.#get(name);
    return callable(["key", "default"], (key, fallback) => this.#get(str(key), fallback));
  }

  toString(): string {
    return this.#name;
  }

  #get(key: string, fallback: unknown = new Unset(this.#whyUnset(key))): unknown {
    const value = this.#find(key);
    return value === undefined ? fallback : value;
  }
}

export function variables(call: Call): Record<string, PyObject> {
  const json = async (key: string): Promise<unknown> => {
    const stored = await call.storedVariable(key);
    return stored === undefined ? undefined : parseVariable(key, stored);
  };
  return {
    value: new Store("var.value", (key) => call.storedVariable(key), unsetVariable),
    json: new Store("var.json", json, unsetVariable),
  };
}

export function connections({ host }: Call): PyObject {
  const fetch = async (id: string): Promise<unknown> => {
    const connection = await host.readConnection(id);
    return connection && airflowConnection(connection);
  };
  return new Store("conn", fetch, unsetConnection);
}

function airflowConnection({ id, type, extra, uri, ...fields }: Connection): object {
  return {
    ...Object.fromEntries(
      (["host", "port", "login", "password", "schema"] as const).map((name) => [name, fields[name] ?? null]),
    ),
    conn_id: id,
    conn_type: type,
    extra: JSON.stringify(extra),
    extra_dejson: extra,
    get_uri: callable([], () => uri),
  };
}

export function xcomPull(call: Call): PyFunction {
  const pull = fetching(async (taskId: string, key: string) => {
    if (call.order.taskId === RUN_ITSELF) throw invalid("a DAG's notifier can't pull an XCom.");
    return forTemplate(
      await createXcom(call).pull(taskId, key === "return_value" ? undefined : key),
      call.dag.timezone,
    );
  });
  return callable(["task_ids", "key", "default"], (taskIds, key = "return_value", fallback = null) => {
    if (taskIds === undefined) throw invalid("xcom_pull() needs task_ids.");
    const one = (taskId: unknown): unknown => pull(str(taskId), str(key)) ?? fallback;
    return Array.isArray(taskIds) ? taskIds.map(one) : one(taskIds);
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
