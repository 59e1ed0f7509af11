import { Refusal } from "@zonda/core/errors/refusal";

/** Where the user called the SDK. The stack is formatted only if it is read. */
export interface CallSite {
  readonly stack: string;
}

export function callSite(called: (...args: never[]) => unknown): CallSite {
  const site = { stack: "" };
  Error.captureStackTrace(site, called);
  return site;
}

/** A mistake in how a DAG is put together. Its stack is that of the guilty call, however late it is found. */
export class DagError extends Error {
  override readonly name = "DagError";

  constructor(message: string, site: CallSite) {
    super(message);
    this.stack = site.stack.replace(/^.*/, () => `${this.name}: ${message}`);
  }
}

/** Turns a refusal of what the user passed into a mistake at that call. */
export function blaming<T>(site: CallSite, subject: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new DagError(`${subject}: ${error.message}`, site) : error;
  }
}

export function invalid(message: string): Refusal {
  return new Refusal("INVALID", message);
}
