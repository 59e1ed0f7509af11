import { Refusal } from "@zonda/core/errors";

/** Where the user called the SDK. The stack is formatted only if it is read. */
export interface CallSite {
  readonly stack: string;
}

export function callSite(called: (...args: never[]) => unknown): CallSite {
  const site = { stack: "" };
  Error.captureStackTrace(site, called);
  return site;
}

/** An error in how a DAG is put together. Its stack is that of the call which caused it, however late it is found. */
export class DagError extends Error {
  override readonly name = "DagError";

  constructor(message: string, site: CallSite) {
    super(message);
    this.stack = site.stack.replace(/^.*/, () => `${this.name}: ${message}`);
  }
}

/** Turns a Refusal of what the user passed into a DagError at that call. */
export function atCallSite<T>(site: CallSite, subject: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new DagError(`${subject}: ${error.message}`, site) : error;
  }
}

/** Wraps a failure that another attempt would only repeat. */
export class NonRetryableError extends Error {
  constructor(cause: unknown) {
    super("No retry can help.", { cause });
  }
}
