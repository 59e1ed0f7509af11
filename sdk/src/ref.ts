/** Exists only in types, where it carries the type of a value that is not there yet. */
export declare const type: unique symbol;

/** Any Ref to a `T`: the type to accept in the signature of your own helper. */
export interface RefTo<T> {
  readonly [type]: T;
}

/**
 * A value that exists only once a run does. Put it in a task's `input`: the body receives the value, and the task
 * runs after the one that makes it.
 *
 * `ref.a.b` is a Ref to that field, and reads like `?.`. `String(ref)` throws, and `if (ref)` is always true.
 */
export type Ref<T> = RefTo<T> & Fields<NonNullable<T>, T extends null | undefined ? undefined : never>;

/** What is stored whole, and so has no fields to refer to. */
type Leaf = Date | Map<unknown, unknown> | Set<unknown> | Uint8Array;

type Fields<T, Missing> = [T] extends [Leaf]
  ? unknown
  : [T] extends [readonly (infer E)[]]
    ? {
        readonly 0: Ref<E | undefined>;
        readonly [i: number]: Ref<E | undefined>;
        readonly length: Ref<number | Missing>;
      }
    : [T] extends [object]
      ? { readonly [K in keyof T & string]: Ref<T[K] | Missing> }
      : unknown;

/** `I`, with each Ref replaced by its value or by `Missing`. */
export type Resolved<I, Missing> =
  I extends RefTo<infer T>
    ? T | Missing
    : I extends Leaf
      ? I
      : I extends object
        ? { -readonly [K in keyof I]: Resolved<I[K], Missing> }
        : I;

/** `T`, with a Ref allowed at any depth. */
export type Lazy<T> = RefTo<T> | (T extends Leaf ? T : T extends object ? { [K in keyof T]: Lazy<T[K]> } : T);
