import type { type } from "./ref.ts";

/** A body that is made from arguments, which may hold Refs. It runs when it is given to a task, and yields a `T`. */
export interface Operator<T> {
  /** What the graph calls it. */
  readonly kind: string;
  readonly [type]: { result: T };
  /** Throws. So `await operator` does not compile, and returning one from a body fails loudly. */
  readonly then: (useCtxCall: never) => never;
}

/**
 * A task's code, or an operator. What it returns is stored as the task's output, and may hold JSON values, undefined,
 * bigints, Dates, Maps, Sets and bytes. Anything else, such as an instance of a class, fails the task.
 */
export type Body<C, T> = ((ctx: C) => T | Promise<T>) | Operator<T>;
