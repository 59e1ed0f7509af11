import type { Call, Report } from "@zonda/core/execution";
import type { Failure } from "@zonda/core/failure";

const HOOKS: Partial<Record<Call, string>> = {
  onSuccess: "onSuccess notifier",
  onFailure: "onFailure notifier",
  onRetry: "onRetry notifier",
  onSlaMiss: "onSlaMiss notifier",
  cancel: "cancel hook",
};

/** A hook's failure changes no state, so nothing tells of it but the logs. One that was cut short has not failed. */
export function hookFailure(
  call: Call,
  { outcome }: Report,
  signal: AbortSignal,
): { hook: string; failure: Failure } | undefined {
  const hook = HOOKS[call];
  return hook && outcome.type === "failure" && !signal.aborted ? { hook, failure: outcome.failure } : undefined;
}
