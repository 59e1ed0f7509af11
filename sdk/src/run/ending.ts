import { inspect } from "node:util";
import { shortText } from "@zonda/core/failure";
import { withCauses } from "../to-failure.ts";

/** Wraps a failure that another attempt would only repeat. */
export class Final extends Error {
  constructor(cause: unknown) {
    super("No retry can help.", { cause });
  }
}

export class TaskSkipped extends Error {
  override readonly name = "TaskSkipped";
}

class TaskFailed extends Error {
  override readonly name = "TaskFailed";
}

/** `ctx.skip` and `ctx.fail`. They throw to leave the body, and are remembered in case it catches what they threw. */
export class Ending {
  #skipped?: TaskSkipped;
  #failed?: TaskFailed;

  readonly skip = (reason: unknown = ""): never => {
    this.#skipped ??= new TaskSkipped(asReason(reason));
    throw this.#skipped;
  };

  readonly fail = (reason: unknown = "The task called ctx.fail()."): never => {
    this.#failed ??= new TaskFailed(asReason(reason));
    throw this.#failed;
  };

  /** Runs a body, and throws TaskSkipped or Final if it asked for either. */
  async watch(body: () => unknown): Promise<unknown> {
    let output: unknown;
    try {
      output = await body();
    } catch (error) {
      // A skip must not hide a different error, such as that of a `finally` block.
      if (!this.#failed && !(this.#skipped && withCauses(error).includes(this.#skipped))) throw error;
    }
    if (this.#failed) throw new Final(this.#failed);
    if (this.#skipped) throw this.#skipped;
    return output;
  }
}

function asReason(reason: unknown): string {
  return shortText(typeof reason === "string" ? reason : inspect(reason));
}
