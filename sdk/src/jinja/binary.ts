// The engine would compare and add as JavaScript does, where "5" + 1 is "51" and "1" == 1. These are Python's rules.
import { LIMITS } from "@zonda/core/limits";
import { isPlainObject } from "@zonda/core/storable";
import { invalid } from "../build/mistake.ts";
import { Moment, Span } from "./moment.ts";
import { elementsOf, Fragment, kindOf } from "./python.ts";

type Numeric = number | bigint;

export function operate(operator: string, givenLeft: unknown, givenRight: unknown): unknown {
  const [left, right] = [givenLeft, givenRight].map((each) => (each instanceof Fragment ? each.toString() : each));
  switch (operator) {
    case "==":
    case "!=":
      return isEqual(left, right) === (operator === "==");
    case "in":
    case "not in":
      return isIn(left, right) === (operator === "in");
    case "<":
      return compare(left, right) < 0;
    case "<=":
      return compare(left, right) <= 0;
    case ">":
      return compare(left, right) > 0;
    case ">=":
      return compare(left, right) >= 0;
  }
  const result =
    isNumeric(left) && isNumeric(right) ? arithmetic(operator, left, right) : combine(operator, left, right);
  if (result !== undefined) return result;
  throw invalid(`${operator} does not apply to ${kindOf(left)} and ${kindOf(right)}.`);
}

export function compare(left: unknown, right: unknown): number {
  const [a, b] = [left, right].map((each) => (each instanceof Span ? each.length.toMillis() : each));
  if (a instanceof Moment && b instanceof Moment) return a.time.toMillis() - b.time.toMillis();
  if (isNumeric(a) && isNumeric(b)) return Number(a > b) - Number(a < b);
  if (typeof a === "string" && typeof b === "string") return Number(a > b) - Number(a < b);
  throw invalid(`${kindOf(left)} and ${kindOf(right)} have no order.`);
}

function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => isEqual(each, b[at]));
  if (isPlainObject(a) && isPlainObject(b)) {
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isEqual(a[key], b[key]))
    );
  }
  const isOrdered = [isNumeric, (each: unknown) => each instanceof Moment, (each: unknown) => each instanceof Span];
  return isOrdered.some((is) => is(a) && is(b)) ? compare(a, b) === 0 : a === b;
}

function isIn(item: unknown, container: unknown): boolean {
  if (typeof container !== "string") return elementsOf(container).some((each) => isEqual(each, item));
  if (typeof item === "string") return container.includes(item);
  throw invalid(`${kindOf(item)} can't be in a string.`);
}

function isNumeric(value: unknown): value is Numeric {
  return typeof value === "number" || typeof value === "bigint";
}

/** A whole number stays exact, as a bigint if it must. */
export function exact(whole: bigint): Numeric {
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

function arithmetic(operator: string, left: Numeric, right: Numeric): Numeric | undefined {
  const [a, b] = [Number(left), Number(right)];
  if (b === 0 && ["/", "//", "%"].includes(operator)) throw invalid("it divides by zero.");
  const results: Record<string, number> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": a / b,
    "//": Math.floor(a / b),
    "%": a - Math.floor(a / b) * b,
    "**": a ** b,
  };
  if (!Number.isFinite(results[operator])) throw invalid(`the result of ${operator} is no finite number.`);
  if (!Number.isInteger(a) || !Number.isInteger(b)) return results[operator];
  const [x, y] = [BigInt(left), BigInt(right)];
  if (operator === "+") return exact(x + y);
  if (operator === "-") return exact(x - y);
  if (operator === "*") return exact(x * y);
  if (operator === "**" && y >= 0n) return exact(x ** y);
  if (operator !== "%" && operator !== "//") return results[operator];
  const rest = ((x % y) + y) % y;
  return exact(operator === "%" ? rest : (x - rest) / y);
}

function combine(operator: string, left: unknown, right: unknown): unknown {
  if (operator === "+" && typeof left === "string" && typeof right === "string") return left + right;
  if (operator === "+" && Array.isArray(left) && Array.isArray(right)) return left.concat(right);
  if (operator === "*" && typeof left === "string" && typeof right === "number") {
    if (left.length * right > LIMITS.valueBytes) throw invalid(TOO_MUCH_TEXT);
    return left.repeat(Math.max(0, right));
  }
  if (left instanceof Moment && right instanceof Span) {
    if (operator === "+") return left.at(left.time.plus(right.length));
    if (operator === "-") return left.at(left.time.minus(right.length));
  }
  const isDifference = operator === "-" && left instanceof Moment && right instanceof Moment;
  return isDifference ? new Span(left.time.diff(right.time)) : undefined;
}

export const TOO_MUCH_TEXT = `it makes more text than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`;
