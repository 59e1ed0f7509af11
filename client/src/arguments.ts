import type { Dag } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import { checkedLabels, type Labels } from "@zonda/core/runs";
import { encode } from "@zonda/core/values";
import { ClientError } from "./client-error.ts";

export function idOf(dag: Dag | string): string {
  return typeof dag === "string" ? dag : dag.id;
}

export function encoded(value: unknown, what: string): string | undefined {
  return value === undefined ? undefined : asClientError(() => encode(value, what));
}

/** Checked here, since JSON would drop one that is undefined, and a search would then find too much. */
export function labelsOf(labels: unknown): Labels | undefined {
  return labels === undefined ? undefined : asClientError(() => checkedLabels(labels));
}

function asClientError<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof Refusal ? new ClientError(error.code, error.message) : error;
  }
}

/** Text stays as it was typed, since only the server knows the DAG's time zone. */
export function dateText(date: string | Date | undefined): string | undefined {
  if (!(date instanceof Date)) return date;
  if (Number.isNaN(date.getTime())) throw new ClientError("INVALID", "The date is an Invalid Date.");
  return date.toISOString();
}

/** An option that is misspelled must not pass for one that was left out. */
export function refuseUnknown(method: string, options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown)
    throw new ClientError("INVALID", `${method}() has no option "${unknown}". It takes: ${known.join(", ")}.`);
}

export function dateOf(instant: string | null): Date | null {
  return instant === null ? null : new Date(instant);
}
