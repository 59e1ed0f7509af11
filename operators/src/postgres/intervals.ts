const SECOND = 1_000_000n;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;
const DAY = 24n * HOUR;
const MONTH = 30n * DAY;
const YEAR = 12n * MONTH;

/** In microseconds, by how a unit's name begins. A number with no unit is seconds. */
const UNITS: [name: RegExp, length: bigint][] = [
  [/^(us|micro)/, 1n],
  [/^(ms|millis)/, 1_000n],
  [/^(s|$)/, SECOND],
  [/^mon/, MONTH],
  [/^mil/, 1_000n * YEAR],
  [/^m/, MINUTE],
  [/^h/, HOUR],
  [/^dec/, 10n * YEAR],
  [/^d/, DAY],
  [/^w/, 7n * DAY],
  [/^y/, YEAR],
  [/^c/, 100n * YEAR],
];

/** Finest first, each with its bit in a type's modifier. */
const FIELDS: [bit: number, length: bigint, name: string][] = [
  [12, SECOND, "seconds"],
  [11, MINUTE, "minutes"],
  [10, HOUR, "hours"],
  [3, DAY, "days"],
  [1, MONTH, "months"],
  [2, YEAR, "years"],
];

/** The `lacks` of an interval column, such as `interval(0)` or `interval day`. */
export function intervalLimit(modifier: number): (text: string) => string | undefined {
  const [, length = SECOND, field] = FIELDS.find(([bit]) => (modifier >> 16) & (1 << bit)) ?? [];
  const digits = Math.min(modifier & 0xffff, 6);
  const step = length === SECOND ? 10n ** BigInt(6 - digits) : length;
  const kept = length === SECOND ? `${digits} digits after the point` : `only whole ${field}`;
  return (text) => {
    for (const [, whole, fraction = "", name = ""] of withUnits(text).matchAll(
      /(?=\.?\d)(\d*)(?:\.(\d*))?\s*([a-z]*)/g,
    )) {
      const unit = UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? SECOND;
      const [amount, divisor] = [BigInt(whole + fraction) * unit, 10n ** BigInt(fraction.length)];
      // Months, days and time are kept apart, so 24 hours are no day.
      const isDropped = amount > 0n && [DAY, MONTH].some((part) => step >= part && unit < part);
      if (isDropped || amount % (step * divisor) !== 0n) return kept;
      if (unit >= YEAR && amount % (MONTH * divisor) !== 0n) return "a part of a year only as whole months";
    }
    return undefined;
  };
}

/** From ISO 8601's "P1MT2M", and the standard's "1-2 3 04:05:06". */
function withUnits(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\s*p([^t]*)t?/, (_, date: string) => `${date.replace("m", "mon")} `)
    .replace(/(?<![\d:.])(\d+)-(\d+)(?![\d:])/, "$1y $2mon")
    .replace(/(?<![\d.])([\d.]+)\s+(?=[+-]?\d+:)/, "$1d ")
    .replace(/(?<!\d)(\d+):(\d+):([\d.]+)/, "$1h $2m $3s")
    .replace(/(?<!\d)(\d+):(\d+\.\d*)/, "$1m $2s")
    .replace(/(?<!\d)(\d+):(\d+)/, "$1h $2m");
}
