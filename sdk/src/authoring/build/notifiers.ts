import type { NotifierName } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { codeOperation, type Operation, operationOf } from "../operators/operation.ts";
import { isFunction, type Reader, wrong } from "./readers.ts";

const NAMES = ["onSuccess", "onFailure", "onRetry", "onSlaMiss"] as const;

/** Those of a DAG, or of a task. */
export type Notifiers = Partial<Record<NotifierName, Operation>>;

export const body: Reader<Operation> = (value, name) => {
  const operation = isFunction(value) ? codeOperation(value) : operationOf(value);
  if (!operation) throw wrong(name, "a function or an operator", value);
  return operation;
};

export const notifier: Reader<Operation> = (value, name) => {
  const operation = body(value, name);
  if (operation.waiting) throw invalid(`${name} can't be ${operation.kind}(), because a notifier can't wait.`);
  if (operation.python && operation.python.type !== "callbacks")
    throw invalid(`${name} can't be ${operation.kind}(), because Airflow runs that only as a task.`);
  return operation;
};

export function notifiersOf(owner: Notifiers): [NotifierName, Operation][] {
  return NAMES.flatMap((name): [NotifierName, Operation][] => (owner[name] ? [[name, owner[name]]] : []));
}

/** A copy of a DAG's definition, or of a task's policy, with each notifier replaced. */
export function mapNotifiers<T extends Notifiers>(
  owner: T,
  replace: (notifier: Operation, name: string) => Operation,
): T {
  return { ...owner, ...Object.fromEntries(notifiersOf(owner).map(([name, each]) => [name, replace(each, name)])) };
}

/** Nothing if it has none. */
export function notifierNames(owner: Notifiers): NotifierName[] | undefined {
  const names = NAMES.filter((name) => owner[name]);
  return names.length > 0 ? names : undefined;
}
