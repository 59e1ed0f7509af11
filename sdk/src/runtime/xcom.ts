import { invalid, storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { encode } from "@zonda/core/values";
import { string, wrong } from "../authoring/build/readers.ts";
import { taskGraphOf } from "../authoring/build/task-graph.ts";
import { upstreamFinder } from "../authoring/build/upstream.ts";
import type { Context } from "../authoring/context.ts";
import type { CallScope } from "./call-scope.ts";

export function createXcom(call: CallScope): Context["xcom"] {
  const { task, host } = call;
  const sizes = new Map<string, number>();
  let totalBytes = 0;
  const findSource = upstreamFinder(task.id, taskGraphOf(call.dag));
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

function checkKey(key: unknown): void {
  if (typeof key === "string" && key !== "" && key.length <= LIMITS.idLength && storableText(key) === key) return;
  throw wrong("The key of an XCom", `text of 1 to ${LIMITS.idLength} characters`, key);
}
