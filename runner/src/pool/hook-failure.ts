import type { Failure } from "@zonda/core/errors";
import { type CallKind, HOOK_NAMES, type Report } from "@zonda/core/runs";

/** For the logs. A hook that was cut short has not failed. */
export function hookFailure(
  call: CallKind,
  { outcome }: Report,
  signal: AbortSignal,
): { hook: string; failure: Failure } | undefined {
  const hook = HOOK_NAMES[call];
  return hook && outcome.type === "failure" && !signal.aborted ? { hook, failure: outcome.failure } : undefined;
}
