import { shortText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { Outcome } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import { elements } from "../authoring/build/add-task.ts";
import { targetOf } from "../authoring/build/refs.ts";
import { atCallSite, DagError } from "../authoring/errors.ts";
import type { CallScope } from "./call-scope.ts";
import { handToPython } from "./hand-to-python.ts";
import { resolve } from "./resolve.ts";
import { encodeOrFail } from "./step-outcome.ts";

/** Resolves the list of a map or a mapped group. */
export async function expand(call: CallScope): Promise<Outcome> {
  const { id, site, map, triggerRule, teardownOf } = call.task;
  if (!map) throw call.changed(`a mapped task "${id}"`);
  if (map.isExpandedByPython) return handToPython(call);
  const over = await resolve(call, map.over);
  const origin = targetOf(map.over)?.origin;
  const mayBeMissing =
    origin?.type === "output" && (origin.isOptional || triggerRule !== "all_success" || teardownOf !== undefined);
  if (mayBeMissing && (await call.valueAt(origin)) === undefined) {
    return { type: "skip", reason: `"${origin.taskId}" left no list to map over.` };
  }

  const list = atCallSite(site, `Task "${id}"`, () => elements(over, "over"));
  const items: Encoded[] = [];
  let bytes = 0;
  for (const item of list) {
    const data = encodeOrFail(item, `Element ${items.length} of "${id}"`, site);
    bytes += Buffer.byteLength(data);
    if (bytes > LIMITS.valueBytes) {
      const message = `The elements of "${id}" are together larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB. Map over paths or keys.`;
      throw new DagError(message, site);
    }
    items.push(data);
  }
  const { label } = map;
  const labels = label && Array.from(list, (item) => shortText(String(label(item)), LIMITS.idLength));
  return { type: "expanded", items, labels };
}
