import { invalid, Refusal, type SourcePosition } from "@zonda/core/errors";

/** Something in a Python DAG that Zonda can't run as Airflow would. */
export class PythonDagError extends Error {
  readonly source: SourcePosition | undefined;

  constructor(message: string, source: SourcePosition | undefined) {
    super(message);
    this.source = source;
  }
}

export function unsupported(what: string, advice?: string): Refusal {
  return invalid(`${what} is not supported.${advice ? ` ${advice}` : ""}`);
}

/** Gives whatever `read` refuses the name and the line of the DAG, group or task that it reads. */
export function reading<T>(kind: string, { id, source }: { id: string; source?: SourcePosition }, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new PythonDagError(`${kind} "${id}": ${error.message}`, source) : error;
  }
}

export function atLeastOne<Count extends number | undefined>(name: string, count: Count): Count {
  if (count === undefined || (Number.isInteger(count) && count >= 1)) return count;
  throw unsupported(`${name}=${count}`, "It must be a whole number, and at least 1.");
}
