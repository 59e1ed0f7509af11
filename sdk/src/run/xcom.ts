import { decode, encode } from "@zonda/core/codec";
import { UNMAPPED } from "@zonda/core/execution";
import { storableText } from "@zonda/core/failure";
import { LIMITS } from "@zonda/core/limits";
import type { BuiltTask, Layout } from "../build/layout.ts";
import { invalid, suggestion } from "../build/mistake.ts";
import { string, wrong } from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Host } from "./host.ts";

export function createXcom(task: BuiltTask, layout: Layout, host: Host): Context["xcom"] {
  const sizes = new Map<string, number>();
  let totalBytes = 0;
  const isUpstream = upstreamTest(task, layout);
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
      if (!layout.tasks.has(string(taskId, "The task of an XCom"))) {
        throw invalid(`There is no task "${taskId}" to pull from.${suggestion(taskId, layout.tasks.keys())}`);
      }
      if (!isUpstream(taskId)) {
        throw invalid(`"${task.id}" can't pull from "${taskId}", which is not upstream of it. Add it to after.`);
      }
      const { data } = await host.readValue(
        { taskId, mapIndex: UNMAPPED },
        key === undefined ? "output" : `xcom:${key}`,
      );
      return data === undefined ? undefined : decode(data);
    },
  };
}

function checkKey(key: unknown): void {
  if (typeof key === "string" && key !== "" && key.length <= LIMITS.idLength && storableText(key) === key) return;
  throw wrong("The key of an XCom", `text of 1 to ${LIMITS.idLength} characters`, key);
}

/** Searches upward only as far as it has to, and goes on from there the next time. */
function upstreamTest(task: BuiltTask, layout: Layout): (taskId: string) => boolean {
  const found = new Set([task.id]);
  const unexplored = found.values();
  let explored = 0;
  return (taskId) => {
    for (; !found.has(taskId) && explored < found.size; explored++) {
      for (const { from } of layout.tasks.get(unexplored.next().value ?? "")?.upstream ?? []) found.add(from);
    }
    return taskId !== task.id && found.has(taskId);
  };
}
