/** A check returns one to end its wait with an output that may be false or nullish. */
export class Finished<T> {
  /** The task's output. */
  readonly output: T;

  constructor(output: T) {
    this.output = output;
  }
}
