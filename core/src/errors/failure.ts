import { LIMITS } from "../limits.ts";

/** A place in the user's own code. */
export interface SourcePosition {
  /** The path from the DAG folder, with forward slashes. */
  file: string;
  /** The first is 1. */
  line: number;
  /** The first is 1. */
  column: number;
}

/** An error as plain data, so that it can cross processes and be stored. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
  source?: SourcePosition;
}

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function shortText(text: string, length: number = LIMITS.failureChars): string {
  return storableText(text.length > length ? `${text.slice(0, length)}…` : text);
}

export function storableFailure({ name, message, stack, source }: Failure): Failure {
  return { name: shortText(name), message: shortText(message), stack: stack && shortText(stack), source };
}

export function describePosition({ file, line, column }: SourcePosition): string {
  return `${file}:${line}:${column}`;
}

export function describeFailure({ name, message, source }: Failure): string {
  return `${name}${source ? ` at ${describePosition(source)}` : ""}: ${message}`;
}
