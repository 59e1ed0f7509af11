import { suggestion } from "@zonda/core/errors";
import { Misuse } from "../errors.ts";
import { ownField } from "./values.ts";

export type Named = Record<string, unknown>;

export interface PyFunction {
  (positional: unknown[], named: Named): unknown;
  /** Throws unless it takes that many arguments, and those names. */
  check(positional: unknown[], named: Named): void;
  /** Those of a class, such as `datetime.strptime`. */
  attributes?: Record<string, unknown>;
}

/**
 * A function whose arguments may come by position or by name, as in Python. One that may be left out is written "name?",
 * and those after "*" can only be named.
 */
export function callable(signature: readonly string[], body: (...args: unknown[]) => unknown): PyFunction {
  return functionOf(signature, false, (own) => body(...own));
}

type Body = (own: unknown[], otherPositional: unknown[], otherNamed: Named) => unknown;

/** The same, for one that takes any further arguments. */
export function variadic(signature: readonly string[], body: Body): PyFunction {
  return functionOf(signature, true, body);
}

function functionOf(signature: readonly string[], takesMore: boolean, body: Body): PyFunction {
  const parameters = signature.filter((each) => each !== "*");
  const names = parameters.map((each) => each.replace("?", ""));
  const most = signature.includes("*") ? signature.indexOf("*") : names.length;
  const check = (positional: unknown[], named: Named): void => {
    if (!takesMore && positional.length > most) {
      const others = names.length > most ? ` Name the others, as in ${names[most]}=….` : "";
      throw new Misuse(`there are too many arguments.${others}`);
    }
    for (const name of Object.keys(named)) {
      const at = names.indexOf(name);
      if (at < 0 && !takesMore) throw new Misuse(`there is no argument "${name}".${suggestion(name, names)}`);
      if (at >= 0 && at < positional.length) throw new Misuse(`the argument "${name}" is given twice.`);
    }
    const missing = parameters.slice(positional.length).find((each) => !each.endsWith("?") && !(each in named));
    if (missing) throw new Misuse(`the argument "${missing}" is missing.`);
  };
  const call = (positional: unknown[], named: Named): unknown => {
    check(positional, named);
    const own = names.map((name, at) => (at < positional.length ? positional[at] : ownField(named, name)));
    const others = Object.entries(named).filter(([name]) => !names.includes(name));
    return body(own, positional.slice(names.length), Object.fromEntries(others));
  };
  return Object.assign(call, { check });
}

export function isCallable(value: unknown): value is PyFunction {
  return typeof value === "function";
}

/** An argument that must be one of a few words. */
export function choice<const T extends string>(value: unknown, words: readonly T[], name: string): T {
  const word = words.find((each) => each === value);
  if (word === undefined) throw new Misuse(`${name} must be one of ${words.map((each) => `"${each}"`).join(", ")}.`);
  return word;
}
