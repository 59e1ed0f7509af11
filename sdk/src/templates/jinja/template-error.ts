import { DagError } from "../../authoring/build/mistake.ts";
import type { Template } from "../text/pieces.ts";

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

/** The mistake as the user is told it. A file is the first frame of its stack, so that an editor can go there. */
export function blamingLine<T>({ file, site }: Template, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    const { line, message } = error;
    if (!file) throw new DagError(`jinja(), line ${line}: ${message}`, site);
    const stack = site.stack.replace("\n", () => `\n    at ${file.absolute}:${line}:1\n`);
    throw new DagError(`${file.path}, line ${line}: ${message}`, { stack });
  }
}
