export type RefusalCode = "INVALID" | "NOT_FOUND" | "CONFLICT" | "FORBIDDEN" | "TOO_LARGE";

/** A request that Zonda turns down. Its message is written for the user, and is safe to show. */
export class Refusal extends Error {
  /** Always "Refusal". */
  override readonly name = "Refusal";
  /** Why it was turned down. */
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** An error for a value that the user gave. Its message is shown as it is. */
export function invalid(message: string): Refusal {
  return new Refusal("INVALID", message);
}

/** Begins the message of whatever `read` refuses with `prefix`, which says what was being read. */
export function prefixRefusals<T>(prefix: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, prefix + error.message) : error;
  }
}
