import { withCauses } from "./to-failure.ts";

/** An outside system's refusal, which may say how long to wait before asking again. */
export class RetryableError extends Error {
  /** The least time until the task's next attempt. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, retryAfterMs?: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** Also if the task caught that refusal, and gave it as the cause of an error of its own. */
export function retryAfterOf(thrown: unknown): number | undefined {
  return withCauses(thrown).find((error) => error instanceof RetryableError)?.retryAfterMs;
}
