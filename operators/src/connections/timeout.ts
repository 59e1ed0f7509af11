import type { ConnectionExtras } from "./extras.ts";

/** The extra `timeout`. With 0, no request could be made. */
export function timeoutMs(extras: Pick<ConnectionExtras<"timeout">, "milliseconds" | "refusal">): number {
  const ms = extras.milliseconds("timeout");
  if (ms > 0) return ms;
  throw extras.refusal('has an extra "timeout" that must be more than 0 seconds.');
}
