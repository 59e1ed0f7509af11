// Refuses at compile time an output that can't be stored, where its type shows that.

/** Types may be recursive, so the search has an end. */
type Deeper = [1, 2, 3, 4, 5, 6];

/** Of each member of a union. */
type IsUnstorable<T, Depth extends number> = T extends string | number | boolean | bigint | Date | Uint8Array
  ? false
  : T extends symbol | ((...args: never[]) => unknown)
    ? true
    : true extends Parts<T, Depth>
      ? true
      : false;

/** An optional field may well be absent, so only the others count. */
type Parts<T, Depth extends number> =
  T extends ReadonlyMap<unknown, infer V>
    ? HoldsUnstorable<V, Depth>
    : T extends readonly (infer E)[] | ReadonlySet<infer E>
      ? HoldsUnstorable<E, Depth>
      : { [K in keyof T]-?: {} extends Pick<T, K> ? false : HoldsUnstorable<T[K], Depth> }[keyof T & string];

/** Only if every value of the type, but for null and undefined, is sure to be refused. */
type HoldsUnstorable<T, Depth extends number> = Depth extends 6
  ? false
  : [Exclude<T, null | undefined | void>] extends [never]
    ? false
    : false extends IsUnstorable<Exclude<T, null | undefined | void>, Deeper[Depth]>
      ? false
      : true;

// The check must let a generic helper's own `T` pass, of which nothing is known. Where the compiler can't decide a condition, it
// goes by the union of both branches, but leaves out one that is `any`. And `keyof` makes it ask for that union.
// oxlint-disable-next-line typescript/no-explicit-any -- See above.
type Verdict<T> = true extends HoldsUnstorable<T, 0> ? any : "storable";

type Ids<V> = V extends "storable"
  ? Record<string, true>
  : { "Its output holds a function, a symbol or an object with methods, which can't be stored": true };

/** The id of a task whose output is a `T`. It is any string, unless a `T` can't be stored. */
export type TaskId<T> = keyof Ids<Verdict<T>>;
