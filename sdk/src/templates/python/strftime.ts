import { invalid } from "@zonda/core/errors";
import { DateTime } from "luxon";
import { Misuse } from "../errors.ts";

/** Python's directives, as luxon's tokens. A token of one letter has no leading zero. */
const TOKENS: Record<string, string> = {
  Y: "yyyy",
  y: "yy",
  m: "MM",
  d: "dd",
  j: "ooo",
  H: "HH",
  I: "hh",
  M: "mm",
  S: "ss",
  p: "a",
  B: "MMMM",
  b: "MMM",
  A: "cccc",
  a: "ccc",
  G: "kkkk",
  V: "WW",
  u: "c",
  z: "ZZZ",
  s: "X",
  F: "yyyy-MM-dd",
  T: "HH:mm:ss",
  D: "MM/dd/yy",
  R: "HH:mm",
  X: "HH:mm:ss",
  x: "MM/dd/yy",
};

/** Those that luxon has no token for. */
const COMPUTED: Record<string, (time: DateTime) => string> = {
  k: (time) => String(time.hour).padStart(2),
  l: (time) => time.toFormat("h").padStart(2),
  Z: zoneAbbreviation,
  c: (time) => strftime(time, "%a %b %e %T %Y"),
  e: (time) => String(time.day).padStart(2),
  w: (time) => String(time.weekday % 7),
  U: (time) => String(Math.floor((time.ordinal + 6 - (time.weekday % 7)) / 7)).padStart(2, "0"),
  W: (time) => String(Math.floor((time.ordinal + 7 - time.weekday) / 7)).padStart(2, "0"),
  "%": () => "%",
};

/** Pendulum's tokens that luxon spells otherwise. */
const PENDULUM: Record<string, string> = {
  YYYY: "yyyy",
  YY: "yy",
  DDDD: "ooo",
  DDD: "o",
  DD: "dd",
  D: "d",
  dddd: "cccc",
  ddd: "ccc",
  E: "c",
  Q: "q",
  A: "a",
  ZZ: "ZZZ",
  Z: "ZZ",
};

export function strftime(time: DateTime, format: string): string {
  return format.replace(/%(-?)(.?)/gs, (_, unpadded: string, letter: string) => {
    const text = COMPUTED[letter]?.(time) ?? time.toFormat(tokenOf(letter));
    return unpadded ? text.replace(/^[0 ]+(?=\d)/, "") : text;
  });
}

export function strptime(text: string, format: string, zone: string): DateTime {
  const tokens = format.replace(/%-?(.?)|([^%]+)/gs, (_, letter: string, literal?: string) => {
    if (literal !== undefined || letter === "%") return `'${literal ?? "%"}'`;
    // Python takes a number with or without its leading zero.
    return letter === "f" ? "u" : tokenOf(letter).replace(/^([MdHhms])\1$/, "$1");
  });
  // Luxon would take a missing year from the clock, and Python takes 1900. Its two-digit years begin at 1969.
  const hasYear = /%-?[YyGFDxs]/.test(format);
  const written = format.includes("%z") ? text.replace(/Z$/, "+0000").replace(/([-+]\d\d):(\d\d)$/, "$1$2") : text;
  const time = DateTime.fromFormat(hasYear ? written : `1900 ${written}`, hasYear ? tokens : `yyyy ${tokens}`, {
    zone,
    setZone: true,
    locale: "en-US",
  });
  if (!time.isValid) throw invalid(`"${text}" is not a date of the form "${format}".`);
  return /%[yDx]/.test(format) && time.year < 1969 ? time.set({ year: time.year + 100 }) : time;
}

export function pendulumFormat(time: DateTime, microsecond: number, format: string): string {
  return format.replace(/\[([^\]]*)\]|([A-Za-z])\2*/g, (token, literal?: string) => {
    if (literal !== undefined || token === "T") return literal ?? token;
    if (/^S{1,6}$/.test(token)) return String(microsecond).padStart(6, "0").slice(0, token.length);
    const own = PENDULUM[token] ?? /^(M{1,4}|HH?|hh?|mm?|ss?|X|x)$/.exec(token)?.[0];
    if (!own) throw new Misuse(`format() does not know "${token}". Use strftime().`);
    return time.toFormat(own);
  });
}

/** Each locale has letters only for the zones near it. For a zone that has none, Python writes its offset. */
function zoneAbbreviation(time: DateTime): string {
  for (const locale of ["en-US", "en-GB", "en-AU", "en-IN", "en-CA", "en-ZA", "en-HK", "ja-JP"]) {
    const name = time.setLocale(locale).toFormat("ZZZZ");
    if (/^[A-Z]+$/.test(name)) return name;
  }
  return time.toFormat("ZZZ").replace(/00$/, "");
}

function tokenOf(letter: string): string {
  const token = TOKENS[letter];
  if (!token) throw new Misuse(`there is no date directive "%${letter}".`);
  return token;
}
