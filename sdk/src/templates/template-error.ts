/** What is wrong at one line of a template's source. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** A wrong name or argument, which no run's values could put right. So a file that has one does not load. */
export class Misuse extends Error {}

/** The misuse of a value, where one of another type might have done. */
export class WrongType extends Misuse {}

/** A param or a task that this DAG does not have. */
export class Unavailable extends Error {}
