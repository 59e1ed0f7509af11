// Jinja's tests: the words after `is`.
import { suggestion } from "@zonda/core/errors";
import { Misuse } from "../errors.ts";
import { callable, isCallable, type PyFunction } from "../python/callable.ts";
import { isFloat, isNumeric } from "../python/numbers.ts";
import { isEqual, operate } from "../python/operators.ts";
import { isLower, isUpper } from "../python/string-methods.ts";
import { Fragment, isDict, isUndefined, ownField, str } from "../python/values.ts";

const test = (holds: (value: unknown) => boolean): PyFunction => callable(["value"], holds);
const comparing = (operator: string, ...names: string[]): [string, PyFunction][] =>
  [operator, ...names].map((name) => [name, callable(["value", "other"], (a, b) => operate(operator, a, b))]);
const isString = (value: unknown): boolean => typeof value === "string" || value instanceof Fragment;
const hasElements = test((value) => isString(value) || Array.isArray(value) || isDict(value));

/** Each takes its operand as its first argument. */
const TESTS: Record<string, PyFunction> = {
  defined: test((value) => !isUndefined(value)),
  undefined: test(isUndefined),
  none: test((value) => value === null),
  boolean: test((value) => typeof value === "boolean"),
  true: test((value) => value === true),
  false: test((value) => value === false),
  number: test(isNumeric),
  integer: test((value) => isNumeric(value) && !isFloat(value) && typeof value !== "boolean"),
  float: test(isFloat),
  string: test(isString),
  mapping: test(isDict),
  sequence: hasElements,
  iterable: hasElements,
  callable: test(isCallable),
  lower: test((value) => isLower(str(value))),
  upper: test((value) => isUpper(str(value))),
  odd: test((value) => isEqual(operate("%", value, 2), 1)),
  even: test((value) => isEqual(operate("%", value, 2), 0)),
  divisibleby: callable(["value", "num"], (value, divisor) => isEqual(operate("%", value, divisor), 0)),
  sameas: callable(["value", "other"], (value, other) => value === other),
  ...Object.fromEntries([
    ...comparing("in"),
    ...comparing("==", "eq", "equalto"),
    ...comparing("!=", "ne"),
    ...comparing("<", "lt", "lessthan"),
    ...comparing("<=", "le"),
    ...comparing(">", "gt", "greaterthan"),
    ...comparing(">=", "ge"),
  ]),
};

export function testNamed(name: string): PyFunction {
  const found = ownField(TESTS, name);
  if (!found) throw new Misuse(`there is no test "${name}".${suggestion(name, Object.keys(TESTS))}`);
  return found;
}
