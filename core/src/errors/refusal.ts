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
