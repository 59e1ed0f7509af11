import { isPlainObject } from "@zonda/core/storable";
import { pasted } from "../text/parts.ts";
import { exact } from "./binary.ts";
import { Environment, type Value } from "./engine.ts";
import { Fragment, isCallable, str, Unset } from "./python.ts";

const converter = new Environment();
/** So that a value comes out of a template as it went in, whatever the engine made of it. */
const originals = new WeakMap<Value, unknown>();
const wrapped = new WeakMap<object, Value>();

/** The engine's form of a value. What it has no type for, such as a date, it is given as text. */
export function wrap(original: unknown): Value {
  if (typeof original === "bigint") return standingFor(original, Object.assign(made(0), { value: exact(original) }));
  if (original === null || (typeof original !== "object" && typeof original !== "function")) return made(original);
  const value = wrapped.get(original) ?? standingFor(original, wrapObject(original));
  wrapped.set(original, value);
  return value;
}

function wrapObject(original: object): Value {
  if (original instanceof Unset) return made(undefined);
  if (original instanceof Fragment) return made(pasted(original.parts));
  if (Array.isArray(original)) return Object.assign(made([]), { value: original.map(wrap) });
  if (isPlainObject(original)) {
    return Object.assign(made({}), {
      value: new Map(Object.entries(original).map(([key, field]) => [key, wrap(field)])),
    });
  }
  if (!isCallable(original)) return made(str(original));
  const call = (args: Value[]): Value => {
    const hasNamed = args.at(-1)?.type === "KeywordArgumentsValue";
    const positional = args.map(unwrap);
    const named = hasNamed && positional.pop();
    return wrap(original(positional, isPlainObject(named) ? named : {}) ?? null);
  };
  return Object.assign(made(call), { value: call });
}

export function unwrap(value: Value): unknown {
  if (originals.has(value)) return originals.get(value);
  if (value.type === "NullValue") return null;
  const inner = value.value;
  if (Array.isArray(inner)) return inner.map(unwrap);
  if (!(inner instanceof Map)) return inner;
  return Object.fromEntries(Array.from(inner, ([key, field]: [string, Value]) => [key, unwrap(field)]));
}

/** What it was made from, if the engine did not make it itself. */
export function originalOf(value: Value): unknown {
  return originals.get(value);
}

/** A float keeps its ".0", of which a JavaScript number knows nothing. */
export function spelling(value: Value): string {
  return value.type === "FloatValue" ? value.toString() : str(unwrap(value));
}

function made(json: unknown): Value {
  const value = converter.set("value", json);
  converter.variables.delete("value");
  return value;
}

function standingFor(original: unknown, value: Value): Value {
  originals.set(value, original);
  return value;
}
