import type { KeptText } from "../templates/parts.ts";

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
export type Leaf = Date | Map<unknown, unknown> | Set<unknown> | Uint8Array;

type Fields<T, Missing> = [T] extends [Leaf]
  ? unknown
  : [T] extends [readonly (infer E)[]]
    ? {
        /** The first element. */
        readonly 0: Ref<E | undefined>;
        readonly [i: number]: Ref<E | undefined>;
        /** How many elements there are. */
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

/** `T`, with a Ref allowed at any depth. Where an operator keeps a Text in parts, it is given a string or a Text. */
export type Lazy<T> =
  | RefTo<T>
  | (T extends KeptText
      ? string | Text
      : T extends Leaf | Text
        ? T
        : T extends object
          ? { [K in keyof T]: Lazy<T[K]> }
          : T);

/** Your own text with holes for values. It goes wherever a Ref to a string does. Shell and SQL bind the holes. */
export interface Text extends RefTo<string> {
  /** Tells it from any other Ref to a string. */
  readonly isText: true;
}

/** What fills a hole. A Text nests as text. A list is comma-separated in SQL, and one word each in shell. */
export type Hole =
  | RefTo<unknown>
  | string
  | number
  | bigint
  | boolean
  | Date
  | Uint8Array
  | null
  | undefined
  | readonly Hole[]
  | { readonly [key: string]: Hole };
