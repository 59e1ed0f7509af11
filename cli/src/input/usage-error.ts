/** The command line itself is wrong, which exits with 2. */
export class UsageError extends Error {
  override readonly name = "WrongCall";
}
