import { invalid, storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { type FoundValue, UNMAPPED, type ValueQuery, XcomLimits } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";
import type { PythonTaskCall } from "./call.ts";
import { pythonForm, storedForm } from "./python-values.ts";
import { unsupported } from "./unsupported.ts";

export const RETURN_KEY = "return_value";

type XcomMessage = {
  key: string;
  dag_id: string;
  run_id: string;
  task_id: string;
  map_index?: number | null;
  include_prior_dates?: boolean;
  value?: Json;
  mapped_length?: number | null;
  offset?: number;
  start?: number | null;
  stop?: number | null;
  step?: number | null;
};

/** One call's XComs. What it pushes is held for its report, and meanwhile only it can read that. */
export class Xcoms {
  readonly pushed = new Map<string, Encoded>();
  maxMapLength = Number.POSITIVE_INFINITY;
  readonly #call: PythonTaskCall;
  readonly #limits: XcomLimits;
  readonly #mapIndexes = new Map<string, Promise<number[]>>();

  constructor(call: PythonTaskCall) {
    this.#call = call;
    this.#limits = new XcomLimits(call.execution.taskId);
  }

  answer(message: JsonObject): Promise<Json> | undefined {
    const asked = message as XcomMessage;
    switch (message.type) {
      case "GetXCom":
        return this.#readOne(asked);
      case "GetXComCount":
        return this.#list(asked).then(({ length }) => ({ type: "XComCountResponse", len: length }));
      case "GetXComSequenceItem":
        return this.#readItem(asked);
      case "GetXComSequenceSlice":
        return this.#readSlice(asked);
      case "SetXCom":
        return this.#push(asked);
      case "DeleteXCom":
        return this.#delete(asked);
      default:
        return undefined;
    }
  }

  async #readOne(asked: XcomMessage): Promise<Json> {
    const mapIndexes = [asked.map_index ?? UNMAPPED];
    const found = await this.#find(asked, {
      mapIndexes,
      earlierRuns: asked.include_prior_dates ? "latest" : undefined,
    });
    const data = found.at(-1)?.data;
    return { type: "XComResult", key: asked.key, value: data === undefined ? null : pythonForm(data) };
  }

  async #readItem(asked: XcomMessage): Promise<Json> {
    const mapIndex = (await this.#list(asked)).at(asked.offset ?? 0);
    const [found] = mapIndex === undefined ? [] : await this.#find(asked, { mapIndexes: [mapIndex] });
    return found
      ? { type: "XComSequenceIndexResult", root: pythonForm(found.data) }
      : { type: "ErrorResponse", error: "XCOM_NOT_FOUND", detail: { key: asked.key, offset: asked.offset } };
  }

  async #readSlice(asked: XcomMessage): Promise<Json> {
    const isWhole = asked.start == null && asked.stop == null;
    const mapIndexes = isWhole ? undefined : sliceOf(await this.#list(asked), asked);
    const found = await this.#find(asked, { mapIndexes, earlierRuns: asked.include_prior_dates ? "all" : undefined });
    const chosen = isWhole ? sliceOf(found, asked) : (asked.step ?? 1) < 0 ? found.toReversed() : found;
    return { type: "XComSequenceSliceResult", root: chosen.map(({ data }) => pythonForm(data)) };
  }

  async #push(asked: XcomMessage): Promise<null> {
    const { key, value, mapped_length } = asked;
    this.#refuseOthers(asked, "pushing");
    if (key === "" || key.length > LIMITS.idLength || storableText(key) !== key)
      throw invalid(`The key of an XCom must be text of 1 to ${LIMITS.idLength} characters.`);
    if ((mapped_length ?? 0) > this.maxMapLength) {
      throw invalid(
        `The task returned ${mapped_length} elements to map over, and Airflow's [core] max_map_length is ${this.maxMapLength}.`,
      );
    }
    const data = storedForm(
      value,
      key === RETURN_KEY ? `The output of "${asked.task_id}"` : `The XCom "${key}" of "${asked.task_id}"`,
    );
    if (key !== RETURN_KEY) this.#limits.add(key, data);
    this.pushed.set(key, data);
    return null;
  }

  async #delete(asked: XcomMessage): Promise<null> {
    this.#refuseOthers(asked, "deleting");
    const stored = await this.#call.services.listValues(queryOf(asked));
    if (stored.includes(this.#call.execution.mapIndex))
      throw unsupported("deleting an XCom that was pushed before the task waited");
    this.pushed.delete(asked.key);
    return null;
  }

  #refuseOthers(asked: XcomMessage, doing: string): void {
    if (this.#isOfOwnTask(asked) && (asked.map_index ?? UNMAPPED) === this.#call.execution.mapIndex) return;
    throw unsupported(`${doing} the XCom "${asked.key}" of another task instance, "${asked.task_id}"`);
  }

  #isOfOwnTask({ dag_id, run_id, task_id }: XcomMessage): boolean {
    const { run, taskId } = this.#call.execution;
    return dag_id === run.dagId && run_id === run.runId && task_id === taskId;
  }

  /** Read once, so that going through a lazy sequence costs one look-up by key for each element. */
  #list(asked: XcomMessage): Promise<number[]> {
    const query = queryOf(asked);
    const listed = this.#mapIndexes.get(JSON.stringify(query)) ?? this.#call.services.listValues(query);
    this.#mapIndexes.set(JSON.stringify(query), listed);
    return listed;
  }

  async #find(asked: XcomMessage, which: Pick<ValueQuery, "mapIndexes" | "earlierRuns">): Promise<FoundValue[]> {
    const { services, execution } = this.#call;
    const stored = await services.findValues({ ...queryOf(asked), ...which });
    const data = this.#isOfOwnTask(asked) ? this.pushed.get(asked.key) : undefined;
    const { mapIndex } = execution;
    if (data === undefined || which.mapIndexes?.includes(mapIndex) === false) return stored;
    const others = stored.filter((value) => value.runId !== asked.run_id || value.mapIndex !== mapIndex);
    return [...others, { runId: asked.run_id, mapIndex, data }].sort((a, b) => a.mapIndex - b.mapIndex);
  }
}

/** A `return_value` is the output of a task that succeeded, and is kept as an XCom of one that did not. */
export function queryOf({ dag_id, run_id, task_id, key }: XcomMessage): ValueQuery {
  const names: ValueQuery["names"] = key === RETURN_KEY ? ["output", `xcom:${key}`] : [`xcom:${key}`];
  return { dagId: dag_id, runId: run_id, taskId: task_id, names };
}

/** Python's `items[start:stop:step]`. */
export function sliceOf<T>(
  items: readonly T[],
  { start, stop, step }: Pick<XcomMessage, "start" | "stop" | "step">,
): T[] {
  const stride = step || 1;
  const mirrored = (index: number | null | undefined): number | undefined =>
    index == null ? undefined : stride > 0 ? index : -1 - index;
  return (stride > 0 ? items : items.toReversed())
    .slice(mirrored(start), mirrored(stop))
    .filter((_, index) => index % stride === 0);
}
