import { Refusal } from "@zonda/core/refusal";
import leven from "leven";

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

/** ` Did you mean "retryDelay"?` for a slip of the finger or Airflow's spelling, and otherwise nothing. */
export function suggestion(word: string, known: Iterable<string>): string {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const tooFar = Math.min(3, Math.ceil(word.length / 2)) + 1;
  let best = { cost: Infinity, text: "" };
  for (const candidate of known) {
    const distance = leven(plain(word), plain(candidate), { maxDistance: tooFar });
    // A slip is seldom in the first letter: "retry" is "retries", and not "onRetry".
    const cost = plain(word)[0] === plain(candidate)[0] ? distance : distance + 2;
    if (distance < tooFar && cost < best.cost) best = { cost, text: ` Did you mean "${candidate}"?` };
  }
  return best.text;
}
