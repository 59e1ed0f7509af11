import type { Engine } from "@zonda/engine";
import type { AlertDestination } from "@zonda/engine/alerts";
import type { Setup } from "./engine.ts";

/** Nothing without ZONDA_ALERT_CONNECTION. The senders are not loaded until there is something to send. */
export function alertDestination(
  { settings, env }: Setup,
  engine: Engine,
  ownUrl: () => string,
): AlertDestination | undefined {
  const { alertConnection: connectionId, alertTo: to = [] } = settings;
  if (connectionId === undefined) return undefined;
  return {
    publicUrl: () => settings.publicUrl ?? ownUrl(),
    send: async (message, signal) =>
      (await import("../alerts/send-alert.ts")).sendAlert({ engine, env, connectionId, to }, message, signal),
  };
}
