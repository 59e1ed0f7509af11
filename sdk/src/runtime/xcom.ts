import { encode } from "@zonda/core/values/codec";
import { storableText } from "@zonda/core/errors/failure";
import { LIMITS } from "@zonda/core/limits";
import { suggestion } from "@zonda/core/errors/suggestion";
import { type BuiltTask, type Layout, layoutOf } from "../authoring/build/layout.ts";
import { invalid } from "../authoring/build/mistake.ts";
import { string, wrong } from "../authoring/build/readers.ts";
import type { Context } from "../authoring/context.ts";
import type { CallScope } from "./call.ts";

export function createXcom(call: CallScope): Context["xcom"] {
  const { task, host } = call;
  const layout = layoutOf(call.dag);
  const sizes = new Map<string, number>();
  let totalBytes = 0;
  const findSource = upstreamFinder(task, layout);
  return {
    async push(key, value) {
      checkKey(key);
      const data = encode(value, `The XCom "${key}" of "${task.id}"`);
      if (!sizes.has(key) && sizes.size >= LIMITS.xcomsPerAttempt) {
        throw invalid(`The task "${task.id}" pushed more than the limit of ${LIMITS.xcomsPerAttempt} XComs.`);
      }
      const bytes = Buffer.byteLength(data);
      const total = totalBytes - (sizes.get(key) ?? 0) + bytes;
      if (total > LIMITS.valueBytes) {
        throw invalid(
          `The XComs of "${task.id}" are together larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`,
        );
      }
      totalBytes = total;
      sizes.set(key, bytes);
      host.pushXcom(key, data);
    },

    async pull(taskId, key) {
      if (key !== undefined) checkKey(key);
      const source = findSource(string(taskId, "The task of an XCom"));
      return (await call.read(source, key === undefined ? "output" : `xcom:${key}`)).value;
    },
  };
}

/** Finds a task that `task` may pull from, or says why it may not. */
export function upstreamFinder(task: BuiltTask, layout: Layout): (taskId: string) => BuiltTask {
  const isUpstream = upstreamTest(task, layout);
  return (taskId) => {
    const source = layout.tasks.get(taskId);
    if (!source) throw invalid(`There is no task "${taskId}" to pull from.${suggestion(taskId, layout.tasks.keys())}`);
    if (isUpstream(source)) return source;
    throw invalid(`"${task.id}" can't pull from "${taskId}", which is not upstream of it. Add it to after.`);
  };
}

function checkKey(key: unknown): void {
  if (typeof key === "string" && key !== "" && key.length <= LIMITS.idLength && storableText(key) === key) return;
  throw wrong("The key of an XCom", `text of 1 to ${LIMITS.idLength} characters`, key);
}

/**
 * Searches upward only as far as it has to, and goes on from there the next time. A task in a mapped group is below
 * all that the group is, and one below a mapped group is below all of its tasks.
 */
function upstreamTest(task: BuiltTask, { tasks }: Layout): (source: BuiltTask) => boolean {
  const found = new Set([task.id, task.mappedBy?.id ?? task.id]);
  const unexplored = found.values();
  let explored = 0;
  return ({ id, mappedBy }) => {
    const wanted = mappedBy && mappedBy !== task.mappedBy ? mappedBy.id : id;
    for (; !found.has(wanted) && explored < found.size; explored++) {
      for (const { from } of tasks.get(unexplored.next().value ?? "")?.upstream ?? []) found.add(from);
    }
    return id !== task.id && id !== task.mappedBy?.id && found.has(wanted);
  };
}
