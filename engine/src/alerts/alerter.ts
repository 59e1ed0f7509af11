import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import type { AlertDestination } from "./message.ts";
import { discardOldAlerts } from "./outbox.ts";
import { sendDueAlerts } from "./send.ts";
import { alertOfUnservedQueues } from "./unserved-queues.ts";

/** Sends the installation's alerts. It takes no hints, so that failures which come together share a message. */
export function alerter(engine: Engine, destination: AlertDestination | undefined): Loop {
  return {
    name: "alerter",
    topics: [],
    async pass() {
      if (!destination) return discardOldAlerts(engine);
      await alertOfUnservedQueues(engine);
      await sendDueAlerts(engine, destination);
    },
  };
}
