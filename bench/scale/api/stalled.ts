import assert from "node:assert/strict";
import type { SubscriptionResult } from "@zonda/client/selection";
import { memoryMiB } from "../../processes.ts";
import type { Scenario } from "../scenario.ts";
import { bareSubscriber } from "./bare-subscriber.ts";
import { mappedRig, succeeded } from "./mapped-run.ts";

const TIMES = { startedAt: true, endedAt: true } as const;
const FIELDS = {
  cursor: true,
  run: { state: true },
  taskInstances: { id: true, state: true, attempt: true, ...TIMES },
} as const;

interface Update {
  payload: { data: SubscriptionResult<{ runUpdates: typeof FIELDS }> };
}

function isUpdate(message: unknown): message is Update {
  return message instanceof Object && "type" in message && message.type === "next";
}

/**
 * A subscriber of every instance stops reading as a run begins, and reads again after its end. If the server has
 * dropped it meanwhile for answering no ping, it resumes from its cursor.
 */
export const stalled: Scenario = {
  counts: "instances",
  size: 20_000,
  async measure(size) {
    await using rig = await mappedRig(size);
    await rig.client.trigger("mapped", { runId: "run" });
    const states = new Map<string, string>();
    let [sent, runState, after] = [0, "", ""];
    const take = ({ runUpdates: { cursor, run, taskInstances } }: Update["payload"]["data"]): void => {
      for (const { id, state } of taskInstances) states.set(id, state);
      [sent, runState, after] = [sent + taskInstances.length, run?.state ?? runState, cursor];
    };
    const __args = { dagId: "mapped", runId: "run" };
    const socket = await bareSubscriber(rig, { runUpdates: { __args, ...FIELDS } }, (text) => {
      const message: unknown = JSON.parse(String(text));
      if (isUpdate(message)) take(message.payload.data);
      else socket.close();
    });
    const closed = new Promise((resolve) => socket.on("error", () => {}).once("close", resolve));
    socket.pause();
    await succeeded(rig, "run");
    const memory = memoryMiB([rig.pid]);

    const began = performance.now();
    socket.resume();
    await closed;
    for await (const update of rig.client.subscribe({ runUpdates: { __args: { ...__args, after }, ...FIELDS } }))
      take(update);
    const ms = performance.now() - began;
    assert.deepEqual([runState, states.size, new Set(states.values())], ["success", size + 2, new Set(["success"])]);
    return [
      { what: "Server's memory, with the run's own", value: memory, unit: "MiB" },
      { what: "Older states that waited in the socket", value: sent - states.size, unit: "rows" },
      { what: "Catching up, for each instance", value: (1_000 * ms) / size, unit: "µs" },
    ];
  },
};
