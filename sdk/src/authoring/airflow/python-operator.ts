import { invalid } from "@zonda/core/errors";
import type { Operator } from "../operator.ts";
import { MadeOperator, type Operation } from "../operators/operation.ts";

export function pythonOperator<T>(kind: string, python: Operation["python"], args?: unknown): Operator<T>;
export function pythonOperator(
  kind: string,
  python: Operation["python"],
  args?: unknown,
): Pick<Operator<unknown>, "kind" | "then"> {
  // A task or a notifier hands its call to Python, so only `ctx.call` gets here.
  const body = (): never => {
    throw invalid(`ctx.call() can't run ${kind}(), which Airflow runs. Give it a task of its own.`);
  };
  return new MadeOperator({ kind, args, python, body });
}
