import type { AlertDestination } from "../alerts/message.ts";
import { discardOldAlerts } from "../alerts/outbox.ts";
import { sendDueAlerts } from "../alerts/send.ts";
import { alertOfUnservedQueues } from "../alerts/unserved-queues.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "./loop.ts";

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
