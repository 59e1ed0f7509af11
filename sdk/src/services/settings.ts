import type { Connection } from "@zonda/core/connection";
import type { Refusal } from "@zonda/core/refusal";
import { invalid } from "../build/mistake.ts";
import type { ConnectionExtras } from "../connection-extras.ts";

export function unusable({ id }: Connection, reason: string): Refusal {
  return invalid(`The connection "${id}" ${reason}`);
}

/** The extra `timeout`. With 0, no request could be made. */
export function timeoutMs(extras: Pick<ConnectionExtras<"timeout">, "milliseconds" | "refusal">): number {
  const ms = extras.milliseconds("timeout");
  if (ms > 0) return ms;
  throw extras.refusal('has an extra "timeout" that must be more than 0 seconds.');
}
