/** The command line itself is wrong, which exits with 2. */
export class WrongCall extends Error {
  override readonly name = "WrongCall";
}
