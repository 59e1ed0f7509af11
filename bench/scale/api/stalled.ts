import assert from "node:assert/strict";
import { once } from "node:events";
import type { SubscriptionResult } from "@zonda/sdk/client/selection";
import { memoryMiB } from "../../processes.ts";
import type { Scenario } from "../scenario.ts";
import { bareSubscriber } from "./bare-subscriber.ts";
import { ended, mappedRig } from "./mapped-run.ts";

const TIMES = { startedAt: true, endedAt: true } as const;
const FIELDS = { run: { state: true }, taskInstances: { id: true, state: true, attempt: true, ...TIMES } } as const;

interface Update {
  payload: { data: SubscriptionResult<{ runUpdates: typeof FIELDS }> };
}

function isUpdate(message: unknown): message is Update {
  return message instanceof Object && "type" in message && message.type === "next";
}

/** A subscriber of every instance stops reading as a run begins, and reads again after its end. */
export const stalled: Scenario = {
  counts: "instances",
  size: 100_000,
  async measure(size) {
    await using rig = await mappedRig(size);
    await rig.client.trigger("mapped", { runId: "run" });
    const states = new Map<string, string>();
    let [sent, runState] = [0, ""];
    const runUpdates = { __args: { dagId: "mapped", runId: "run" }, ...FIELDS };
    const socket = await bareSubscriber(rig, { runUpdates }, (text) => {
      const message: unknown = JSON.parse(String(text));
      if (!isUpdate(message)) return socket.close();
      const { run, taskInstances } = message.payload.data.runUpdates;
      for (const { id, state } of taskInstances) states.set(id, state);
      [sent, runState] = [sent + taskInstances.length, run?.state ?? runState];
    });
    socket.pause();
    await ended(rig, "run");
    const memory = memoryMiB([rig.pid]);

    const began = performance.now();
    socket.resume();
    await once(socket, "close");
    const ms = performance.now() - began;
    assert.deepEqual([runState, states.size, new Set(states.values())], ["success", size + 2, new Set(["success"])]);
    return [
      { what: "Server's memory, with the run's own", value: memory, unit: "MiB" },
      { what: "Older states that waited in the socket", value: sent - states.size, unit: "rows" },
      { what: "Catching up, for each instance", value: (1_000 * ms) / size, unit: "µs" },
    ];
  },
};
