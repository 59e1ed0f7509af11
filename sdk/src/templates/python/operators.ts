// Operators by Python's rules, under which "5" + 1 is an error and "1" == 1 is false.
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { WrongType } from "../errors.ts";
import { PyDatetime } from "./datetime.ts";
import { percentFormat } from "./formatting.ts";
import { arithmetic, float, isNumeric, magnitude } from "./numbers.ts";
import { PyTimedelta } from "./timedelta.ts";
import {
  checkLength,
  elementsOf,
  entriesOf,
  entryIn,
  isDict,
  kindOf,
  numberOf,
  plain,
  str,
  Tuple,
  wholeOf,
} from "./values.ts";

export function operate(operator: string, givenLeft: unknown, givenRight: unknown): unknown {
  const [left, right] = [plain(givenLeft), plain(givenRight)];
  switch (operator) {
    case "~":
      return str(left) + str(right);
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
  if (isNumeric(left) && isNumeric(right)) return arithmetic(operator, left, right);
  const isCommutative = operator === "*" || operator === "+";
  const result = combine(operator, left, right) ?? (isCommutative ? combine(operator, right, left) : undefined);
  if (result !== undefined) return result;
  throw new WrongType(`${operator} does not apply to ${kindOf(left)} and ${kindOf(right)}.`);
}

export function signed(operator: string, value: unknown): unknown {
  return operate(
    "*",
    value instanceof PyTimedelta || isNumeric(value) ? value : numberOf(value),
    operator === "-" ? -1 : 1,
  );
}

export function compare(left: unknown, right: unknown): number {
  const [a, b] = [plain(left), plain(right)];
  if (typeof a === "string" && typeof b === "string") return Number(a > b) - Number(a < b);
  if (isNumeric(a) && isNumeric(b)) return Number(magnitude(a) > magnitude(b)) - Number(magnitude(a) < magnitude(b));
  if (a instanceof PyTimedelta && b instanceof PyTimedelta) return a.seconds - b.seconds;
  if (a instanceof PyDatetime && b instanceof PyDatetime) return a.since(b).seconds;
  if (!Array.isArray(a) || !Array.isArray(b)) throw new WrongType(`${kindOf(a)} and ${kindOf(b)} have no order.`);
  const at = a.findIndex((each, index) => index >= b.length || !isEqual(each, b[index]));
  return at < 0 || at >= b.length ? a.length - b.length : compare(a[at], b[at]);
}

export function isEqual(left: unknown, right: unknown): boolean {
  const [a, b] = [plain(left) ?? null, plain(right) ?? null];
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    const isAlike = a instanceof Tuple === b instanceof Tuple && a.length === b.length;
    return isAlike && a.every((each, at) => isEqual(each, b[at]));
  }
  if (isDict(a) && isDict(b)) {
    const entries = entriesOf(a);
    const has = ([key, value]: [unknown, unknown]): boolean => isIn(key, b) && isEqual(value, entryIn(b, key));
    return entries.length === entriesOf(b).length && entries.every(has);
  }
  const isOrdered = [
    isNumeric,
    (each: unknown) => each instanceof PyDatetime,
    (each: unknown) => each instanceof PyTimedelta,
  ];
  return isOrdered.some((is) => is(a) && is(b)) && compare(a, b) === 0;
}

function isIn(item: unknown, container: unknown): boolean {
  if (isDict(container)) return entryIn(container, item) !== undefined;
  if (typeof container !== "string") return elementsOf(container).some((each) => isEqual(each, item));
  if (typeof item === "string") return container.includes(item);
  throw new WrongType(`${kindOf(item)} can't be in a string.`);
}

function combine(operator: string, left: unknown, right: unknown): unknown {
  if (typeof left === "string") {
    if (operator === "%") return percentFormat(left, right);
    if (operator === "+" && typeof right === "string") return left + right;
    if (operator !== "*" || !isNumeric(right)) return undefined;
    checkLength(left.length * wholeOf(right));
    return left.repeat(Math.max(0, wholeOf(right)));
  }
  if (Array.isArray(left)) {
    const like = (items: unknown[]): unknown[] => (left instanceof Tuple ? Tuple.from(items) : items);
    if (operator === "+" && Array.isArray(right)) return like(left.concat(right));
    if (operator !== "*" || !isNumeric(right)) return undefined;
    const length = left.length * wholeOf(right);
    if (length > LIMITS.templateSteps) throw invalid(`the list is longer than the limit of ${LIMITS.templateSteps}.`);
    return like(Array.from({ length }, (_, at): unknown => left[at % left.length]));
  }
  if (left instanceof PyDatetime && right instanceof PyDatetime)
    return operator === "-" ? left.since(right) : undefined;
  if (right instanceof PyTimedelta && (left instanceof PyDatetime || left instanceof PyTimedelta)) {
    if (operator === "+" || operator === "-") return left.plus(operator === "+" ? right : right.times(-1));
    if (left instanceof PyTimedelta)
      return operator === "/" ? operate("/", float(left.seconds), right.seconds) : undefined;
  }
  if (!(left instanceof PyTimedelta) || !isNumeric(right)) return undefined;
  if (operator === "/") return left.times(numberOf(arithmetic("/", 1, right)));
  return operator === "*" ? left.times(numberOf(right)) : undefined;
}
