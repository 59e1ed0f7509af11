import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { Refusal, shortText } from "@zonda/core/errors";
import type { AskedRetry } from "@zonda/core/runs";
import { encode, type Encoded } from "@zonda/core/values";
import { type CallSite, DagError, NonRetryableError } from "../authoring/errors.ts";
import { isError } from "../templates/errors.ts";
import { readRetryTime, RetryAsked } from "./retry-at.ts";
import { withCauses } from "./to-failure.ts";

/** Encodes what users' code gave. A value that can't be stored is a final failure at `site`. */
export function encodeOrFail(value: unknown, what: string, site: CallSite): Encoded {
  try {
    return encode(value, what);
  } catch (error) {
    throw new NonRetryableError(error instanceof Refusal ? new DagError(error.message, site) : error);
  }
}

export class TaskSkipped extends Error {
  override readonly name = "TaskSkipped";
}

class TaskFailed extends Error {
  override readonly name = "TaskFailed";
}

class TaskPostponed extends Error {
  override readonly name = "TaskPostponed";
}

/**
 * Decides how a step ends. `ctx.skip`, `ctx.fail` and `ctx.retryAt` throw to leave the body, and are remembered in case
 * it catches what they threw.
 */
export class StepOutcome {
  #skipped?: TaskSkipped;
  #failed?: TaskFailed;
  #postponed?: RetryAsked;
  readonly #finals = new Set<unknown>();
  /** By the error that each was thrown as: the retries that operators under `ctx.call` asked for. */
  readonly #indirectRetries = new Map<unknown, AskedRetry>();
  readonly #unsettled = new Set<Promise<unknown>>();

  readonly skip = (reason: unknown = ""): never => {
    this.#skipped ??= new TaskSkipped(asReason(reason));
    throw this.#skipped;
  };

  readonly fail = (reason: unknown = "The task called ctx.fail()."): never => {
    this.#failed ??= new TaskFailed(asReason(reason));
    throw this.#failed;
  };

  readonly retryAt = (when: unknown, reason: unknown = "The task called ctx.retryAt()."): never => {
    this.#postponed ??= new RetryAsked(
      isError(reason) ? reason : new TaskPostponed(asReason(reason)),
      readRetryTime(when),
    );
    throw this.#postponed.cause;
  };

  /** For work that the body asked for. Its final failure is the body's to catch, and is final only if it gets out. */
  async catchable<T>(work: Promise<T>): Promise<T> {
    this.#unsettled.add(work);
    try {
      return await work;
    } catch (error) {
      if (error instanceof RetryAsked) this.#indirectRetries.set(error.cause, { ...error.retry, isIndirect: true });
      else if (error instanceof NonRetryableError) this.#finals.add(error.cause);
      else throw error;
      throw error.cause;
    } finally {
      this.#unsettled.delete(work);
    }
  }

  /** Runs a body, and throws TaskSkipped, NonRetryableError or RetryAsked if it asked for one. */
  async watch<T>(body: () => T | Promise<T>): Promise<T> {
    try {
      const result = await body();
      // Work that the body did not await would be cut off by its success.
      while (this.#unsettled.size > 0) {
        await Promise.allSettled(this.#unsettled);
        // What follows that work may ask for more, and a failure that nothing catches must be seen.
        await setImmediate();
      }
      if (this.#failed) throw this.#failed;
      if (this.#postponed) throw this.#postponed.cause;
      if (this.#skipped) throw this.#skipped;
      return result;
    } catch (error) {
      if (this.#failed) throw new NonRetryableError(this.#failed);
      if (this.#finals.has(error)) throw new NonRetryableError(error);
      if (this.#postponed) throw new RetryAsked(error, this.#postponed.retry);
      const causes = withCauses(error);
      // A skip must not hide a different error, such as that of a `finally` block.
      if (this.#skipped && causes.includes(this.#skipped)) throw this.#skipped;
      const retry = causes.map((cause) => this.#indirectRetries.get(cause)).find(Boolean);
      throw retry ? new RetryAsked(error, retry) : error;
    }
  }
}

function asReason(reason: unknown): string {
  return shortText(typeof reason === "string" ? reason : inspect(reason));
}
