import type { Wait } from "@zonda/core/dags";
import { decode, encode } from "@zonda/core/values";
import type { SavedArgument, StepCall } from "./operation.ts";

/** All that an operator's later calls know of what its first one began. */
export interface Job {
  token?: string;
  handle?: unknown;
  saved?: SavedArgument[];
  remembered?: unknown;
}

/** The saved arguments travel inside the stored handle, and so are sealed and masked as that is. */
export function waitForJob({ executionId, saved }: StepCall, handle?: unknown): Wait & { type: "check" } {
  return { type: "check", token: executionId, handle: encode({ handle, saved }, "The handle") };
}

export function withRemembered(wait: Wait & { type: "check" }, remembered: unknown, executionId: string): Wait {
  const { token = executionId, ...job } = jobOf(wait);
  return { ...wait, token, handle: encode({ ...job, remembered }, "The handle") };
}

export function jobOf(wait: Wait | undefined): Job {
  if (wait?.type !== "check" || wait.handle === undefined) return {};
  const stored = decode(wait.handle);
  // With no token, what is stored is the handle alone.
  return wait.token === undefined ? { handle: stored } : { ...(stored as Job), token: wait.token };
}
