import type { Manifest, OutputSpec } from "../dags/manifest.ts";
import { decode, decodeDeclared, type Encoded } from "../values/codec.ts";
import { fieldAt } from "../values/field-at.ts";
import { UNMAPPED, type ValueName, type ValueReaders } from "./execution.ts";
import { runInfo, type StoredRunFacts } from "./run-info.ts";

/** The output of a run that has succeeded, with its declarations of what is secret. A task that left none gives undefined. */
export async function assembleOutput(manifest: Manifest, run: StoredRunFacts, values: ValueReaders): Promise<unknown> {
  const tasks = new Map(manifest.tasks.map((task) => [task.id, task]));
  const outputs = new Map<string, Promise<unknown>>();
  const own = { params: decodeDeclared(run.params), run: runInfo(run, manifest.timezone) };

  async function readOutput(taskId: string): Promise<unknown> {
    const { map, work } = tasks.get(taskId) ?? {};
    if (!map) return decoded((await values.readValue({ taskId, mapIndex: UNMAPPED }, "output")).data);
    const { elements } = await readMappedValue(
      values,
      taskId,
      (work?.type === "group" && work.result) || taskId,
      "output",
    );
    return elements?.map(decoded);
  }

  async function valueOf(spec: OutputSpec): Promise<unknown> {
    switch (spec.type) {
      case "task":
        if (!outputs.has(spec.taskId)) outputs.set(spec.taskId, readOutput(spec.taskId));
        return fieldAt(await outputs.get(spec.taskId), spec.path);
      case "constant":
        return decode(spec.data);
      case "list":
        return Promise.all(spec.items.map(valueOf));
      case "object":
        return Object.fromEntries(await Promise.all(spec.fields.map(async ([name, of]) => [name, await valueOf(of)])));
      default:
        return fieldAt(own[spec.type], spec.path);
    }
  }
  return manifest.output && valueOf(manifest.output);
}

function decoded(data: Encoded | null | undefined): unknown {
  return data == null ? undefined : decodeDeclared(data);
}

/** A value of each successful instance of `taskId`, which is the map or is in it. No `elements` if it never had a list. */
export async function readMappedValue(
  values: ValueReaders,
  mapId: string,
  taskId: string,
  name: ValueName,
): Promise<{ returned: boolean; elements?: (Encoded | null)[] }> {
  const [{ returned, data: firstItem }, elements] = await Promise.all([
    values.readValue({ taskId: mapId, mapIndex: UNMAPPED }, "item:0"),
    values.readElementValues(taskId, name),
  ]);
  return returned || firstItem !== undefined || elements.length > 0 ? { returned, elements } : { returned };
}
