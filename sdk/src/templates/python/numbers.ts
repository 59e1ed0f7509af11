import { invalid } from "@zonda/core/errors";
// Python's two kinds of number. An int is a whole number or a bigint, and a float is any other number or a WholeFloat.

/** Such as 2.0, which a JavaScript number can't tell from 2. */
export class WholeFloat {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

type Numeric = number | bigint | boolean | WholeFloat;

export function float(value: number): number | WholeFloat {
  return Number.isInteger(value) ? new WholeFloat(value) : value;
}

/** A whole number stays exact, as a bigint if it must. */
export function exact(whole: bigint): number | bigint {
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

/** As in Python, True is 1. */
export function isNumeric(value: unknown): value is Numeric {
  const type = typeof value;
  return type === "number" || type === "bigint" || type === "boolean" || value instanceof WholeFloat;
}

/** From 1e21 on, JSON writes a number as a float. */
export function isFloat(value: unknown): boolean {
  if (typeof value !== "number") return value instanceof WholeFloat;
  return !Number.isInteger(value) || Math.abs(value) >= 1e21;
}

export function magnitude(value: Numeric): number | bigint {
  return value instanceof WholeFloat ? value.value : typeof value === "boolean" ? Number(value) : value;
}

/** As Python's `repr` spells a float. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace("inity", "");
  const size = Math.abs(value);
  if (size >= 1e16 || (size < 1e-4 && size > 0)) return twoDigitExponent(value.toExponential());
  return Object.is(value, -0) ? "-0.0" : Number.isInteger(value) ? value.toFixed(1) : String(value);
}

export function twoDigitExponent(text: string): string {
  return text.replace(/(?<=e[-+])\d$/, "0$&");
}

/** As in Python, an exact half goes to the even side. */
export function rounded(value: number, digits: number): number {
  const scale = 10 ** Math.abs(digits);
  if (digits < 0) return rounded(value / scale, 0) * scale;
  const isHalf = Math.abs((value * 2 ** digits) % 1) === 0.5;
  return isHalf ? (2 * Math.round((value * scale) / 2)) / scale : Number(value.toFixed(Math.min(digits, 100)));
}

export function arithmetic(operator: string, left: Numeric, right: Numeric): Numeric {
  const [a, b] = [Number(magnitude(left)), Number(magnitude(right))];
  if (b === 0 && ["/", "//", "%"].includes(operator)) throw invalid("it divides by zero.");
  const result = ofFloats(operator, a, b);
  if (!Number.isFinite(result)) throw invalid(`the result of ${operator} is no finite number.`);
  if (isFloat(left) || isFloat(right) || operator === "/" || (operator === "**" && b < 0)) return float(result);
  const [x, y] = [BigInt(magnitude(left)), BigInt(magnitude(right))];
  if (operator === "+") return exact(x + y);
  if (operator === "-") return exact(x - y);
  if (operator === "*") return exact(x * y);
  if (operator === "**") return exact(x ** y);
  const rest = ((x % y) + y) % y;
  return exact(operator === "%" ? rest : (x - rest) / y);
}

function ofFloats(operator: string, a: number, b: number): number {
  if (operator === "+") return a + b;
  if (operator === "-") return a - b;
  if (operator === "*") return a * b;
  if (operator === "/") return a / b;
  if (operator === "**") return a ** b;
  // The remainder has the divisor's sign.
  const rest = a % b === 0 ? (b < 0 ? -0 : 0) : a % b < 0 === b < 0 ? a % b : (a % b) + b;
  return operator === "%" ? rest : Math.round((a - rest) / b) || Math.trunc(a / b);
}
