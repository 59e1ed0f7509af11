// Python's two ways to format: `"%05d" % n` and `"{:05d}".format(n)`.
import { invalid } from "@zonda/core/errors";
import { Misuse, WrongType } from "../errors.ts";
import type { Named } from "./callable.ts";
import { PyDatetime } from "./datetime.ts";
import { isFloat, isNumeric, magnitude, rounded, twoDigitExponent } from "./numbers.ts";
import { checkLength, entryIn, isDict, kindOf, numberOf, ownField, plain, repr, str, Tuple } from "./values.ts";

const SPECIFICATION = /^(?:(.)?([<>^=]))?([-+ ])?(0)?(\d+)?([,_])?(?:\.(\d+))?([sdxXobfFeEgG%])?$/su;
const BASES: Record<string, number> = { d: 10, x: 16, X: 16, o: 8, b: 2 };

export function percentFormat(format: string, given: unknown): string {
  const values = given instanceof Tuple ? given : [given];
  let used = 0;
  const directive = /%(?:\(([^)]*)\))?([-+ 0]*)(\d*)(\.\d+)?(.?)/gs;
  const text = format.replace(
    directive,
    (all, key: string | undefined, flags: string, width, precision, type: string) => {
      if (all === "%%") return "%";
      if (!/[srdixXofFeEgG]/.test(type)) throw new Misuse(`there is no format "${all}".`);
      const value = key === undefined ? values[used++] : isDict(given) ? entryIn(given, key) : undefined;
      if (value === undefined) throw invalid(`there is no value for "${all}".`);
      const align = flags.includes("-") ? "<" : flags.includes("0") && !/[sr]/.test(type) ? "0=" : ">";
      if (type === "s" || type === "r")
        return formatted(type === "s" ? str(value) : repr(value), `${align}${width}${precision ?? ""}`);
      const sign = /\+/.exec(flags)?.[0] ?? / /.exec(flags)?.[0] ?? "";
      if (!/[di]/.test(type)) return formatted(value, `${align}${sign}${width}${precision ?? ""}${type}`);
      return formatted(isFloat(value) ? BigInt(Math.trunc(numberOf(value))) : value, `${align}${sign}${width}d`);
    },
  );
  if (used < values.length && !isDict(given)) throw invalid(`"${format}" has fewer places than it is given values.`);
  return text;
}

export function braceFormat(format: string, positional: unknown[], named: Named): string {
  let used = 0;
  const field = /\{\{|\}\}|\{(\w*)(?:!([rs]))?(?::([^{}]*))?\}|[{}]/g;
  return format.replace(field, (all, key?: string, conversion?: string, specification?: string) => {
    if (all === "{{" || all === "}}") return all.charAt(0);
    if (key === undefined)
      throw new Misuse(`"${format}" has a ${all} that is no part of a field such as {0} or {name:>5}.`);
    const value = /^\d*$/.test(key) ? positional[key === "" ? used++ : Number(key)] : ownField(named, key);
    if (value === undefined) throw new Misuse(`there is no value for "${all}".`);
    return formatted(conversion ? (conversion === "r" ? repr : str)(value) : plain(value), specification ?? "");
  });
}

function formatted(value: unknown, specification: string): string {
  if (specification === "") return str(value);
  if (value instanceof PyDatetime) return value.strftime(specification);
  const found = SPECIFICATION.exec(specification);
  if (!found) throw new Misuse(`there is no format "${specification}".`);
  const [, givenFill, givenAlign, plus = "-", zero, width = "0", grouping, precision, type = ""] = found;
  const isText = typeof value === "string" && (type === "" || type === "s");
  const digits = precision === undefined ? undefined : Number(precision);
  const text = isText ? Array.from(value).slice(0, digits).join("") : numberText(value, type, digits);
  const sign = isText ? "" : text.startsWith("-") ? "-" : plus.replace("-", "");
  const unsigned = isText ? text : text.replace(/^-/, "");
  const body = grouping ? unsigned.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, grouping)) : unsigned;
  const room = Math.max(0, checkLength(Number(width)) - Array.from(sign + body).length);
  const fill = (count: number): string => (givenFill ?? zero ?? " ").repeat(count);
  const align = givenAlign ?? (isText ? "<" : zero ? "=" : ">");
  if (align === "=") return sign + fill(room) + body;
  const before = align === "<" ? 0 : align === ">" ? room : Math.floor(room / 2);
  return fill(before) + sign + body + fill(room - before);
}

function numberText(value: unknown, type: string, digits: number | undefined): string {
  const base = BASES[type];
  if (!isNumeric(value) || type === "s" || (base && isFloat(value)))
    throw new WrongType(`${kindOf(value)} can't have the format "${type}".`);
  if (type === "" && digits === undefined) return str(typeof value === "boolean" ? Number(value) : value);
  const text = base ? magnitude(value).toString(base) : floatIn(numberOf(value), type.toLowerCase(), digits ?? 6);
  return /[A-Z]/.test(type) ? text.toUpperCase() : text;
}

function floatIn(value: number, type: string, digits: number): string {
  if (!Number.isFinite(value)) return str(value);
  if (value < 0) return `-${floatIn(-value, type, digits)}`;
  if (type === "%") return `${floatIn(value * 100, "f", digits)}%`;
  if (type === "f" && value >= 1e21) return BigInt(value) + (0).toFixed(digits).slice(1);
  if (type === "f") return rounded(value, digits).toFixed(digits);
  const exponentAt = (places: number): number => Number(value.toExponential(places).split("e")[1]);
  if (type === "e") return twoDigitExponent(rounded(value, digits - exponentAt(digits)).toExponential(digits));
  // "g" counts significant digits and drops trailing zeros. With no type, one zero stays.
  const places = Math.max(digits, 1) - 1;
  const exponent = exponentAt(places);
  const isFixed = exponent >= -4 && exponent < (type === "" ? places : places + 1);
  const text = isFixed ? floatIn(value, "f", places - exponent) : floatIn(value, "e", places);
  const short = text.replace(/(\.\d*?)0*(?=e|$)/, "$1").replace(/\.(?=e|$)/, "");
  return type === "" && /^\d+$/.test(short) ? `${short}.0` : short;
}
