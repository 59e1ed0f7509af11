import { storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { XcomLimits } from "@zonda/core/runs";
import { encode } from "@zonda/core/values";
import { string, wrong } from "../authoring/build/readers.ts";
import { taskGraphOf } from "../authoring/build/task-graph.ts";
import { upstreamFinder } from "../authoring/build/upstream.ts";
import type { Context } from "../authoring/context.ts";
import type { CallScope } from "./call-scope.ts";

export function createXcom(call: CallScope): Context["xcom"] {
  const { task, host } = call;
  const limits = new XcomLimits(task.id);
  const findSource = upstreamFinder(task.id, taskGraphOf(call.dag));
  return {
    async push(key, value) {
      checkKey(key);
      const data = encode(value, `The XCom "${key}" of "${task.id}"`);
      limits.add(key, data);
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
