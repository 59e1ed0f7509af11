import { randomUUID } from "node:crypto";
import { shortText } from "@zonda/core/errors";
import type { Logger } from "pino";

export const PROBLEM_KINDS = ["database", "loop", "log", "temporaryFolder", "watchdog"] as const;

/** Something that keeps a process from doing all of its work. */
export interface Problem {
  kind: (typeof PROBLEM_KINDS)[number];
  /** What is wrong, in Zonda's own words alone, since callers with no token are told it. */
  summary: string;
  /** Where, and what the system said. It may hold paths and addresses. */
  detail: string;
}

export interface CurrentProblem extends Problem {
  since: Date;
}

/** What is wrong in this process just now. The log tells when each problem begins and ends, and nothing in between. */
export class Problems {
  /** Tells this process's stored problems from those of others. */
  readonly process: string = randomUUID();
  readonly observers = new Set<() => void>();
  /** For as long as the process has run. */
  droppedLogLines = 0;
  readonly #log: Logger;
  readonly #current = new Map<string, CurrentProblem>();

  constructor(log: Logger) {
    this.#log = log;
  }

  get all(): CurrentProblem[] {
    return [...this.#current.values()];
  }

  get(subject: string): CurrentProblem | undefined {
    return this.#current.get(subject);
  }

  /** A subject, such as the database or one loop, has one problem at a time. */
  begin(subject: string, problem: Problem): void {
    const known = this.#current.get(subject);
    if (known?.summary === problem.summary) return;
    this.#current.set(subject, { ...problem, since: known?.since ?? new Date() });
    this.#log.error({ event: "problemBegan", kind: problem.kind }, describeProblem(problem));
    for (const observe of this.observers) observe();
  }

  end(subject: string, news: string): void {
    const known = this.#current.get(subject);
    if (!known) return;
    this.#current.delete(subject);
    this.#log.warn({ event: "problemEnded", kind: known.kind, durationMs: Date.now() - known.since.getTime() }, news);
    for (const observe of this.observers) observe();
  }
}

export function describeProblem({ summary, detail }: Pick<Problem, "summary" | "detail">): string {
  return `${summary} ${detail}`;
}

const DETAIL_CHARS = 500;

/** On one line. */
export function messageOf(error: unknown): string {
  // A host with several addresses fails once for each, under an error that has no message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return shortText((error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ").trim(), DETAIL_CHARS);
}
