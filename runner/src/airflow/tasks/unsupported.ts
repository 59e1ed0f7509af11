/** It fails the task, even if Python's code catches it and carries on. */
export class Unsupported extends Error {
  override readonly name = "Unsupported";
}

export function unsupported(what: string): Unsupported {
  return new Unsupported(`Zonda does not support ${what}.`);
}
