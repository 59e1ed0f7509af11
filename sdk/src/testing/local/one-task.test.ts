import { decode, encode } from "@zonda/core/values";
import { expect, test, vi } from "vitest";
import { manifestOf } from "../../authoring/manifest.ts";
import { broken } from "../../fixtures/run-dag.ts";
import { dag, defineOperator } from "../../index.ts";
import { InProcessExecutor } from "../in-process.ts";
import { realClock } from "./clock.ts";
import type { OnlyTask } from "./options.ts";
import { runLocally } from "./run-locally.ts";

const notify = vi.fn();
const echo = defineOperator({ kind: "echo", run: (args) => args });
const flow = dag("d", { onFailure: notify, defaults: { retries: 3, retryDelay: "1h", onFailure: notify } }, (d) => {
  const list = d.task("list", (): number[] => broken());
  d.task("sum", { input: list.output }, ({ input, runId }) => [runId, input.reduce((a, b) => a + b)]);
  d.task("echo", echo({ list: list.output }));
  const map = d.map("map", { over: list.output }, ({ item, index }) => [item, index]);
  d.task("gather", { input: map.output }, ({ input }) => input);
  d.mapGroup("g", { over: list.output }, (g, item) => {
    return g.task("b", { input: [item, g.task("a", broken).output] }, ({ input }) => input);
  });
});

/** A stored run in which "list" gave [5, 6], and every other task its own name. */
const upstream: OnlyTask["upstream"] = {
  readValue: async ({ taskId, mapIndex }) => ({
    returned: true,
    data: encode(taskId === "list" ? [5, 6] : `${taskId}[${mapIndex}]`, "It"),
  }),
  readElementValues: async (taskId) => [encode(taskId, "It")],
};

async function runOnly(only: OnlyTask) {
  const manifest = manifestOf(flow);
  const { perform } = new InProcessExecutor(flow, manifest);
  const options = { manifest, perform, only, params: encode({}, "It"), clock: realClock, facts: { runId: "stored" } };
  const { instances } = await runLocally(options);
  return instances.flatMap(({ output, failure }) => failure?.message ?? (output ? [decode(output)] : []));
}

test.each([
  [{ taskId: "sum", input: encode([1, 2], "It") }, [["stored", 3]]],
  [{ taskId: "sum", upstream }, [["stored", 11]]],
  [{ taskId: "echo", input: encode({ list: [] }, "It") }, [{ list: [] }]],
  [
    { taskId: "map", upstream },
    [
      [5, 0],
      [6, 1],
    ],
  ],
  [{ taskId: "map", mapIndex: 1, upstream }, [[6, 1]]],
  [{ taskId: "gather", upstream }, [["map"]]],
  [{ taskId: "g.b", mapIndex: 1, upstream }, [[6, "g.a[1]"]]],
  [{ taskId: "map", mapIndex: 2, upstream }, [expect.stringContaining('"map" has 2 elements')]],
  [{ taskId: "sum" }, [expect.stringContaining('needs a value of "list", which is not run')]],
  [{ taskId: "list" }, ["broken"]],
])("one task runs alone, once, and notifies nobody: %#", async (only, expected) => {
  expect(await runOnly(only)).toEqual(expected);
  expect(notify).not.toHaveBeenCalled();
});

test.each([
  [{ taskId: "summ" }, 'Did you mean "sum"?'],
  [{ taskId: "g" }, 'such as "g.b"'],
  [{ taskId: "g.a" }, "Give the index of one"],
  [{ taskId: "sum", mapIndex: 0 }, "is not mapped"],
])("%j is refused", async (only, message) => {
  await expect(runOnly(only)).rejects.toThrow(message);
});
