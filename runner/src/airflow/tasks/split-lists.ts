// Each element of a map would read the whole of every list that it is mapped over. So an expansion splits those lists, and
// stores the nth of each in its nth item. zonda_airflow/mapping.py reads them.
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { UNMAPPED } from "@zonda/core/runs";
import { Annotated, decode, decodeAnnotated, encode, type Encoded, isPlainObject } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";
import type { PythonTaskCall } from "./call.ts";
import { pythonForm } from "./python-values.ts";
import { queryOf, RETURN_KEY } from "./xcoms.ts";

/** What calls/expand.py returns. */
export type Expansion = {
  count: number;
  sources: { taskId: string; length: number; form: "list" | "elements" | null }[];
};

interface Item {
  count: number;
  /** Of the lists that were split, each by the task that gave it. */
  lengths: [taskId: string, length: number][];
  parts: [taskId: string, part: unknown][];
}

export async function itemsOf(call: PythonTaskCall, { count, sources }: Expansion): Promise<Encoded[]> {
  const { run, taskId: mapId } = call.execution;
  if (count > LIMITS.mappedElements)
    throw invalid(`"${mapId}" has ${count} elements, over the limit of ${LIMITS.mappedElements}.`);
  const lists: [string, unknown[]][] = [];
  // What does not fit, or is too large to read at once, is left for each element to read as Airflow does.
  let room = LIMITS.valueBytes / 2;
  for (const { taskId, length, form } of count > 0 ? sources : []) {
    if (!form) continue;
    const query = queryOf({ dag_id: run.dagId, run_id: run.runId, task_id: taskId, key: RETURN_KEY });
    const found = await call.services.findValues(query).catch(() => []);
    const bytes = found.reduce((sum, { data }) => sum + Buffer.byteLength(data), 0);
    const values = bytes > room ? [] : found.map(({ data }) => decodeAnnotated(data));
    const list = form === "elements" ? values : values[0] instanceof Annotated ? values[0].value : values[0];
    if (!Array.isArray(list) || list.length !== length) continue;
    lists.push([taskId, list]);
    room -= bytes;
  }
  const lengths = lists.map(([taskId, list]): [string, number] => [taskId, list.length]);
  return Array.from({ length: count }, (_, index) => {
    const item: Item = { count, lengths, parts: lists.map(([taskId, list]) => [taskId, list[index]]) };
    return encode(item, `Element ${index} of "${mapId}"`);
  });
}

export class SplitLists {
  readonly #call: PythonTaskCall;
  readonly #items = new Map<string, Promise<Encoded | undefined>>();

  constructor(call: PythonTaskCall) {
    this.#call = call;
  }

  answer(message: JsonObject): Promise<Json> | undefined {
    const { task_id: mapId, source, index } = message as { task_id: string; source: string; index: number };
    switch (message.type) {
      case "GetMapLength":
        return this.#item(mapId, 0, decode).then((item) => item?.count ?? this.#countCopies(mapId));
      case "GetSplitLists":
        return this.#item(mapId, this.#call.execution.mapIndex, decode).then((item) => item?.lengths ?? []);
      case "GetSplitItem":
        return this.#item(mapId, index, decodeAnnotated).then((item) => {
          if (!item) throw invalid(`"${mapId}" has no element ${index} any more.`);
          return pythonForm(encode(new Map(item.parts).get(source), "An element"));
        });
      default:
        return undefined;
    }
  }

  async #countCopies(mapId: string): Promise<number> {
    const { dagId, runId } = this.#call.execution.run;
    const member = this.#call.manifest.tasks.find(({ mappedBy }) => mappedBy === mapId)?.id ?? mapId;
    const [run] = await this.#call.services.readRuns({ dagId, runIds: [runId], tasks: [member] });
    return run?.instances.filter(({ mapIndex }) => mapIndex !== UNMAPPED).length ?? 0;
  }

  /** Nothing for an item that a TypeScript DAG's own expansion made. */
  async #item(taskId: string, index: number, read: (data: Encoded) => unknown): Promise<Item | undefined> {
    const key = `${index} ${taskId}`;
    const reading =
      this.#items.get(key) ??
      this.#call.services.readValue({ taskId, mapIndex: UNMAPPED }, `item:${index}`).then(({ data }) => data);
    this.#items.set(key, reading);
    const data = await reading;
    const item = data === undefined ? undefined : read(data);
    return isItem(item) ? item : undefined;
  }
}

function isItem(value: unknown): value is Item {
  return isPlainObject(value) && Object.keys(value).join() === "count,lengths,parts";
}
