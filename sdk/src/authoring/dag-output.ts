// The types that follow from what a DAG's builder returns. `build/returned.ts` does the same with the values.
import type { Leaf, RefTo, Text, type } from "./ref.ts";

/** A task. Inferring from `Task` itself would compare all of its methods. */
interface WithOutput<T> {
  readonly output: RefTo<T>;
  is(...values: never[]): unknown;
}

type Constant = string | number | bigint | boolean | null | undefined | Leaf;

/** Types may be recursive, so the search has an end. */
type Deeper = [1, 2, 3, 4, 5, 6, 7, 8];

/** The kinds of leaf that there are in it. */
type Leaves<R, Depth extends number = 0> = R extends Text | symbol
  ? "other"
  : R extends RefTo<unknown> | WithOutput<unknown>
    ? "ref"
    : R extends Constant | void
      ? "constant"
      : R extends (...args: never[]) => unknown
        ? "other"
        : Depth extends 8
          ? never
          : Leaves<R extends readonly (infer E)[] ? E : R[keyof R], Deeper[Depth]>;

type Values<R> = R extends RefTo<infer T> ? T : R extends WithOutput<infer T> ? T : R extends Constant ? R : Each<R>;

type Each<R> = { -readonly [K in keyof R]: Values<R[K]> };

/** The output of a DAG whose builder returns an `R`. */
export type DagOutput<R> = unknown extends R
  ? unknown
  : "other" extends Leaves<R>
    ? undefined
    : "ref" extends Leaves<R>
      ? Values<R>
      : undefined;

/** By name, the output of each task that it returns in an object, and what one call of that task's body gives. */
export type ReturnedTasks<R> = [R] extends [RefTo<unknown> | WithOutput<unknown> | readonly unknown[] | Constant | void]
  ? {}
  : {
      -readonly [K in keyof R as R[K] extends WithOutput<unknown> ? K : never]: {
        output: Values<R[K]>;
        body: R[K] extends { [type]?: { element: infer E } }
          ? typeof type extends keyof R[K]
            ? E
            : Values<R[K]>
          : Values<R[K]>;
      };
    };
